#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace soctwin::bridge {

/// A data-parallel program in plain C++. Threads may run different work-items at once.
class ItemProgram {
public:
    virtual ~ItemProgram() = default;

    virtual void run(std::uint64_t first, std::uint64_t end) = 0;
    /// Of every item's result, which it then wipes, so that an item that a later run misses is seen.
    virtual std::uint64_t take_checksum() = 0;
};

struct ItemProgramKind {
    std::string name;
    /// As in the RuCL paper.
    std::uint64_t items = 0;
    std::unique_ptr<ItemProgram> (*make)(std::uint64_t items) = nullptr;
};

/// Monte Carlo, Black-Scholes and linear search.
const std::vector<ItemProgramKind>& item_programs();

}  // namespace soctwin::bridge
