#include "workloads/networks/onnx_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstring>

#include "common/descriptor.hpp"
#include "common/error.hpp"
#include "common/files/companion.hpp"
#include "common/text/strings.hpp"

namespace soctwin::networks {

namespace fs = std::filesystem;

std::shared_ptr<const OnnxGraph> load_onnx(const fs::path& path) {
    struct Loaded {
        std::pair<fs::file_time_type, std::uintmax_t> version;
        std::shared_ptr<const OnnxGraph> graph;
    };
    static std::map<fs::path, Loaded> known;
    const Place place{printable(path.string())};
    const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (!file.is_open()) throw InputError{place, std::string{"cannot read it: "} + std::strerror(errno)};
    if (!fs::is_regular_file(path)) throw InputError{place, "it is no plain file; name an ONNX model"};
    const std::pair version{fs::last_write_time(path), fs::file_size(path)};
    Loaded& loaded = known[fs::absolute(path)];
    if (loaded.graph && loaded.version == version) return loaded.graph;
    static auto* const read = reinterpret_cast<OnnxReader*>(
        load_companion("libsoctwin-onnx.so", onnx_reader_name, "libonnx-dev and libprotobuf-dev"));
    const auto graph = std::make_shared<OnnxGraph>();
    if (!read(file.get(), *graph)) {
        throw InputError{place,
                         "it is no ONNX model, or is damaged or cut short; export it again, or fetch it with 'git lfs "
                         "pull' if it only points to one"};
    }
    loaded = {version, graph};
    return graph;
}

}  // namespace soctwin::networks
