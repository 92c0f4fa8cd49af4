#pragma once

#include <set>

#include "workloads/coherence/index_expression.hpp"

namespace soctwin {

// The few shapes of OpenCL C that finding a kernel's references has to know. `body` ends with a semicolon.

/// The first of `marks` from `at` on that lies outside any brackets opened since, or the bracket that closes there.
Token next_outside(Token at, Token end, std::string_view marks);

/// Whether the tokens from `first` to `end` are assigned to, stepped, or have their address taken.
bool may_be_changed(Token first, Token end, const Tokens& body);
bool has_address_taken(Token first, const Tokens& body);

/// The names that the declaration whose integer type ends at `type` gives a first value.
std::vector<Token> initialised_names(Token type, const Tokens& body);

/// `for (int name = start; name < bound; name += step)`, or one of its other spellings.
struct CountedLoop {
    Token name;
    /// The semicolons.
    Token start_end;
    Token bound_end;
    Token bound;
    bool includes_bound = false;
    /// Both at the closing bracket if the step is 1.
    Token step;
    Token end;
};

/// `at` is the word "for".
std::optional<CountedLoop> counted_loop(Token at, const Tokens& body);

/// The names that may change other than by their declaration, or by the head of a counted loop that declares them.
std::set<std::string_view> changing_names(const Tokens& body);

}  // namespace soctwin
