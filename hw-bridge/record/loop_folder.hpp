#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "common/units.hpp"

namespace soctwin::bridge {

/// What the host does before a command.
struct HostTime {
    Seconds running;
    Seconds sleeping;
};

/// Writes commands as a YAML list, with each stretch that repeats as a loop. It holds only the latest ones.
class LoopFolder {
public:
    /// `clock` turns running time into cycles; without one, it is written as sleep. The rounds of a loop get their
    /// mean host time, so commands are not folded if theirs differ both twofold and by more than `tolerance`.
    LoopFolder(std::ostream& out, Hertz clock, Seconds tolerance) : out_{out}, clock_{clock}, tolerance_{tolerance} {}

    /// `keys` are the command's, in flow style and without the braces.
    void add(std::string keys, HostTime before = {});
    void finish();
    /// Those written, and at most those still to write.
    std::size_t lines() const { return lines_; }

private:
    /// A command, or a loop.
    struct Item {
        std::string keys;
        HostTime before;
        /// Of the keys, or of the body.
        std::size_t hash = 0;
        std::uint64_t rounds = 0;
        std::vector<Item> body = {};
        std::size_t depth = 0;
        std::size_t lines = 1;
        std::size_t bytes = 0;
    };

    bool is_alike(const Item& a, const Item& b) const;
    /// Moves the host's times in `mean` towards those in `other`, by that share.
    static void blend(Item& mean, const Item& other, double share);
    /// Whether the last `period` items became one more round of the loop before them, or a new loop.
    bool extend_loop(std::size_t period);
    bool start_loop(std::size_t period);
    void write(const Item& item, std::size_t indent);

    std::ostream& out_;
    Hertz clock_;
    Seconds tolerance_;
    std::vector<Item> items_;
    std::size_t lines_ = 0;
};

}  // namespace soctwin::bridge
