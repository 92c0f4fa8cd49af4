#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>

namespace soctwin::api {

/// The content of a memory, of which only the pages that were written take room. The rest reads as 0.
class SparseMemory {
public:
    void write(std::uint64_t address, const unsigned char* data, std::size_t size) {
        for (std::size_t done = 0, part = 0; done < size; done += part) {
            const std::uint64_t at = address + done;
            part = std::min<std::size_t>(size - done, page_size - at % page_size);
            std::copy_n(data + done, part, &pages_[at / page_size][at % page_size]);
        }
    }

    void read(std::uint64_t address, unsigned char* data, std::size_t size) const {
        static constexpr Page blank{};
        for (std::size_t done = 0, part = 0; done < size; done += part) {
            const std::uint64_t at = address + done;
            part = std::min<std::size_t>(size - done, page_size - at % page_size);
            const auto found = pages_.find(at / page_size);
            std::copy_n(&(found != pages_.end() ? found->second : blank)[at % page_size], part, data + done);
        }
    }

private:
    static constexpr std::size_t page_size = 4096;
    using Page = std::array<unsigned char, page_size>;

    std::unordered_map<std::uint64_t, Page> pages_;
};

}  // namespace soctwin::api
