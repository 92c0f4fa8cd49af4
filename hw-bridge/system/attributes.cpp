#include "hw-bridge/system/attributes.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace soctwin::bridge {

std::optional<std::string> read_bytes(const std::filesystem::path& path) {
    constexpr std::size_t longest_attribute = std::size_t{1} << 20U;
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return std::nullopt;
    std::string text;
    std::array<char, 4096> block;
    ssize_t count = 0;
    while (text.size() < longest_attribute && (count = read(descriptor, block.data(), block.size())) > 0) {
        text.append(block.data(), static_cast<std::size_t>(count));
    }
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return count < 0 ? std::nullopt : std::optional{std::move(text)};
}

bool write_attribute(const char* path, const std::string& value) noexcept {
    const int descriptor = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (descriptor < 0) return false;
    const bool is_written = write(descriptor, value.data(), value.size()) == static_cast<ssize_t>(value.size());
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return is_written;
}

}  // namespace soctwin::bridge
