#pragma once

#include <memory>

#include "common/text/expression.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::bridge {

/// A microbenchmark's `graphics` block. In each frame, a grid that fills the picture is drawn some times over.
struct GraphicsLoad {
    std::string vertex_shader;
    std::string fragment_shader;
    /// The sides of the picture in pixels, of the grid in cells of two triangles, and of the texture in texels.
    int pixels = 1;
    int cells = 1;
    int texels = 1;
    int draws = 1;
    /// 0 for as many as it can draw.
    double frames_per_s = 0;
    Place place;
};

GraphicsLoad read_graphics_load(const yaml::Value& block, const Variables& sizes);

/// An OpenGL ES context off screen, with a load ready in it. One thread makes, uses and destroys it.
class GraphicsScene {
public:
    /// Throws a RunError without a driver, and an InputError if a shader does not build.
    explicit GraphicsScene(const GraphicsLoad& load);
    ~GraphicsScene();

    const std::string& renderer() const { return renderer_; }
    /// Returns when the GPU has finished.
    void draw_frame() const;

private:
    struct Driver;

    std::unique_ptr<Driver> driver_;
    const GraphicsLoad& load_;
    std::string renderer_;
};

}  // namespace soctwin::bridge
