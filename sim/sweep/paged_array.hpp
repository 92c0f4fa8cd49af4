#pragma once

#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

#include "common/descriptor.hpp"

namespace soctwin {

/// Pages of bytes, all 0 at first, of which at most a megabyte is in memory. The others are in a temporary file.
class PageStore {
public:
    static constexpr std::size_t page_bytes = 4096;

    /// Valid until the next call. Throws a RunError if the file fails.
    char* page(std::size_t number, bool will_change);

private:
    struct Held {
        std::size_t number = 0;
        bool has_changed = false;
        /// Empty while it holds no page.
        std::vector<char> bytes;
    };

    void write_back(const Held& held);

    std::vector<Held> held_ = std::vector<Held>(256);
    /// Null until a page has to leave memory.
    std::unique_ptr<Descriptor> file_;
};

/// An array with an item for each point of a sweep, whose memory does not grow with it. Items start as zeros. After a
/// fork, either side may read it if neither changes it.
template <typename Item>
class PagedArray {
public:
    Item operator[](std::size_t index) const {
        Item item;
        std::memcpy(&item, place_of(index, false), sizeof item);
        return item;
    }
    void set(std::size_t index, const Item& item) { std::memcpy(place_of(index, true), &item, sizeof item); }

private:
    static_assert(std::is_trivially_copyable_v<Item>);
    static constexpr std::size_t per_page = PageStore::page_bytes / sizeof(Item);

    char* place_of(std::size_t index, bool will_change) const {
        return pages_.page(index / per_page, will_change) + index % per_page * sizeof(Item);
    }

    mutable PageStore pages_;
};

}  // namespace soctwin
