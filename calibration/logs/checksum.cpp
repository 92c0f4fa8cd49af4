#include "calibration/logs/checksum.hpp"

#include <fmt/core.h>
#include <nettle/sha2.h>

#include <array>
#include <fstream>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

class Sha256 {
public:
    Sha256() { sha256_init(&context_); }

    void add(std::string_view bytes) {
        sha256_update(&context_, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
    }

    std::string finish() {
        std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
        sha256_digest(&context_, digest.size(), digest.data());
        std::string text;
        for (const std::uint8_t byte : digest) text += fmt::format("{:02x}", byte);
        return text;
    }

private:
    sha256_ctx context_{};
};

}  // namespace

std::string sha256_of(std::string_view bytes) {
    Sha256 sum;
    sum.add(bytes);
    return sum.finish();
}

std::string sha256_of_file(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    Sha256 sum;
    std::string block(std::size_t{1} << 16U, '\0');
    while (file) {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        sum.add({block.data(), static_cast<std::size_t>(file.gcount())});
    }
    if (!file.eof()) throw InputError{Place{printable(path.string())}, "cannot read the file; check its permissions"};
    return sum.finish();
}

}  // namespace soctwin
