#pragma once

#include <string>

namespace soctwin::yaml {

/// A document's comments, as comment lines. One that follows a value comes with its whole line, which says what it
/// is about. `name` is for messages.
std::string comments_of(const std::string& document, const std::string& name);

}  // namespace soctwin::yaml
