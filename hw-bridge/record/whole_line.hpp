#pragma once

#include <istream>
#include <string>

namespace soctwin::bridge {

/// A last line without its end was cut short.
inline bool read_whole_line(std::istream& stream, std::string& line) {
    return std::getline(stream, line) && !stream.eof();
}

}  // namespace soctwin::bridge
