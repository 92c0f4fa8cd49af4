#include "hw-bridge/campaign/graphics_load.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>

#include "common/text/strings.hpp"
#include "hw-bridge/system/shared_library.hpp"
#include "workloads/description/formula.hpp"

#define EGL(name) needed<decltype(name)>(egl, #name)
#define GL(name) needed<decltype(name)>(gl, #name)

namespace soctwin::bridge {
namespace {

template <typename Function>
Function* needed(const SharedLibrary& library, const char* name) {
    if (!library.is_open()) throw RunError{"a graphics load needs EGL and OpenGL ES: " + library.problem()};
    if (auto* found = library.function<Function>(name)) return found;
    throw RunError{fmt::format("the graphics driver lacks {}", name)};
}

/// The sizes become macros, in capitals. A `#version` has to stay first.
std::string with_sizes(const std::string& source, const Variables& sizes) {
    std::string macros;
    for (const auto& [size, value] : sizes) {
        std::string name = size;
        std::transform(name.begin(), name.end(), name.begin(),
                       [](unsigned char letter) { return std::toupper(letter); });
        macros += fmt::format("#define {} {:.12g}\n", name, value);
    }
    std::string text{trim(source)};
    const bool has_version = starts_with(text, "#version");
    return text.insert(has_version ? text.find('\n') + 1 : 0, macros + (has_version ? "#line 2\n" : "#line 1\n"));
}

std::vector<GLfloat> grid_of(int cells) {
    constexpr std::array<std::array<int, 2>, 6> corners{{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}};
    std::vector<GLfloat> points;
    for (int cell = 0; cell < cells * cells; ++cell) {
        for (const auto& [right, up] : corners) {
            for (const int step : {cell % cells + right, cell / cells + up})
                points.push_back(2 * static_cast<GLfloat>(step) / static_cast<GLfloat>(cells) - 1);
        }
    }
    return points;
}

}  // namespace

GraphicsLoad read_graphics_load(const yaml::Value& block, const Variables& sizes) {
    const yaml::Fields fields =
        block.fields({"vertex", "fragment", "pixels", "cells", "texels", "draws", "frames_per_s"});
    const auto count = [&](const char* key, std::uint64_t most) {
        const auto value = fields.optional(key);
        return value ? static_cast<int>(read_count(*value, sizes, most)) : 1;
    };
    const auto cap = fields.optional("frames_per_s");
    return {with_sizes(fields.required("vertex").text(), sizes),
            with_sizes(fields.required("fragment").text(), sizes),
            static_cast<int>(read_count(fields.required("pixels"), sizes, 8192)),
            count("cells", 2048),
            count("texels", 8192),
            count("draws", 100'000),
            cap ? read_formula(*cap, sizes, {0, 1e6}) : 0,
            block.place()};
}

struct GraphicsScene::Driver {
    SharedLibrary egl{"libEGL.so.1"};
    SharedLibrary gl{"libGLESv2.so.2"};
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLSurface surface = EGL_NO_SURFACE;
    EGLContext context = EGL_NO_CONTEXT;

    /// A device needs no window system. Older drivers have only their default display.
    void open_display() {
        const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(EGL(eglGetProcAddress)("eglQueryDevicesEXT"));
        const auto open =
            reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(EGL(eglGetProcAddress)("eglGetPlatformDisplayEXT"));
        EGLDeviceEXT device = nullptr;
        EGLint found = 0;
        if (list != nullptr && open != nullptr) list(1, &device, &found);
        display = found > 0 ? open(EGL_PLATFORM_DEVICE_EXT, device, nullptr) : EGL(eglGetDisplay)(EGL_DEFAULT_DISPLAY);
        EGL(eglInitialize)(display, nullptr, nullptr);
    }

    void open_context(int pixels) {
        open_display();
        const std::array<EGLint, 9> wanted{EGL_SURFACE_TYPE,
                                           EGL_PBUFFER_BIT,
                                           EGL_RENDERABLE_TYPE,
                                           EGL_OPENGL_ES2_BIT,
                                           EGL_RED_SIZE,
                                           8,
                                           EGL_ALPHA_SIZE,
                                           8,
                                           EGL_NONE};
        const std::array<EGLint, 5> size{EGL_WIDTH, pixels, EGL_HEIGHT, pixels, EGL_NONE};
        const std::array<EGLint, 3> version{EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
        EGLConfig config = nullptr;
        EGLint found = 0;
        EGL(eglChooseConfig)(display, wanted.data(), &config, 1, &found);
        if (found > 0) surface = EGL(eglCreatePbufferSurface)(display, config, size.data());
        if (surface != EGL_NO_SURFACE) context = EGL(eglCreateContext)(display, config, EGL_NO_CONTEXT, version.data());
        if (context == EGL_NO_CONTEXT || EGL(eglMakeCurrent)(display, surface, surface, context) == EGL_FALSE) {
            throw RunError{fmt::format(
                "EGL gives no picture of {0} by {0} pixels off screen (error {1:#x}); install the GPU's driver", pixels,
                EGL(eglGetError)())};
        }
    }

    void use_shaders(const GraphicsLoad& load) const {
        const GLuint program = GL(glCreateProgram)();
        std::array<GLchar, 2000> log{};
        GLint is_built = 0;
        for (const bool is_vertex : {true, false}) {
            const GLuint shader = GL(glCreateShader)(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
            const char* source = (is_vertex ? load.vertex_shader : load.fragment_shader).c_str();
            GL(glShaderSource)(shader, 1, &source, nullptr);
            GL(glCompileShader)(shader);
            GL(glGetShaderiv)(shader, GL_COMPILE_STATUS, &is_built);
            GL(glGetShaderInfoLog)(shader, log.size(), nullptr, log.data());
            if (is_built == 0) {
                throw InputError{load.place,
                                 fmt::format("the {} shader does not compile: {}", is_vertex ? "vertex" : "fragment",
                                             printable(trim(log.data())))};
            }
            GL(glAttachShader)(program, shader);
        }
        GL(glBindAttribLocation)(program, 0, "position");
        GL(glLinkProgram)(program);
        GL(glGetProgramiv)(program, GL_LINK_STATUS, &is_built);
        GL(glGetProgramInfoLog)(program, log.size(), nullptr, log.data());
        if (is_built == 0) throw InputError{load.place, "the shaders do not link: " + printable(trim(log.data()))};
        GL(glUseProgram)(program);
    }

    void load_data(const GraphicsLoad& load) const {
        const std::vector<GLfloat> grid = grid_of(load.cells);
        GL(glBindBuffer)(GL_ARRAY_BUFFER, 1);
        GL(glBufferData)
        (GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(grid.size() * sizeof grid[0]), grid.data(), GL_STATIC_DRAW);
        GL(glVertexAttribPointer)(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
        GL(glEnableVertexAttribArray)(0);
        std::vector<std::uint32_t> noise(static_cast<std::size_t>(load.texels) * static_cast<std::size_t>(load.texels));
        std::generate(noise.begin(), noise.end(), std::mt19937{});  // NOLINT(cert-msc32-c,cert-msc51-cpp)
        GL(glTexImage2D)
        (GL_TEXTURE_2D, 0, GL_RGBA, load.texels, load.texels, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise.data());
        GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        // Without blending, a tiling GPU would shade only the last draw.
        GL(glEnable)(GL_BLEND);
        GL(glBlendFunc)(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        if (GL(glGetError)() != GL_NO_ERROR)
            throw InputError{load.place, "the GPU has no room for it; lower 'cells' or 'texels'"};
    }

    void draw(const GraphicsLoad& load) const {
        GL(glClear)(GL_COLOR_BUFFER_BIT);
        auto* const draw_arrays = GL(glDrawArrays);
        for (int i = 0; i < load.draws; ++i) draw_arrays(GL_TRIANGLES, 0, 6 * load.cells * load.cells);
        GL(glFinish)();
    }

    std::string renderer() const { return reinterpret_cast<const char*>(GL(glGetString)(GL_RENDERER)); }

    // NOLINTNEXTLINE(bugprone-exception-escape): with a surface, the driver has these
    ~Driver() {
        if (surface == EGL_NO_SURFACE) return;
        EGL(eglReleaseThread)();
        EGL(eglDestroyContext)(display, context);
        EGL(eglDestroySurface)(display, surface);
    }
};

GraphicsScene::GraphicsScene(const GraphicsLoad& load) : driver_{std::make_unique<Driver>()}, load_{load} {
    driver_->open_context(load.pixels);
    driver_->use_shaders(load);
    driver_->load_data(load);
    renderer_ = driver_->renderer();
    draw_frame();
}

GraphicsScene::~GraphicsScene() = default;

void GraphicsScene::draw_frame() const { driver_->draw(load_); }

}  // namespace soctwin::bridge
