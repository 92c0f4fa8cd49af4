#pragma once

#include <functional>

#include "workloads/coherence/linear_index.hpp"
#include "workloads/description/source_outline.hpp"

namespace soctwin {

using Token = Tokens::const_iterator;

/// What the expressions of one launch can refer to.
struct IndexContext {
    NdRange range;
    std::array<std::uint64_t, 3> offset{};
    /// Nothing for a name whose value is not known.
    std::function<std::optional<LinearIndex>(std::string_view name)> variable;
};

/// The value of an OpenCL C expression. Nothing unless it is plainly linear in the ids and the variables.
std::optional<LinearIndex> read_index(Token first, Token end, const IndexContext& context);

/// Whether it names an integer type of 32 bits or more.
bool is_wide_integer(std::string_view token);

}  // namespace soctwin
