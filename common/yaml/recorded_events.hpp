#pragma once

#include <string>
#include <string_view>

namespace YAML {
class EventHandler;
}

namespace soctwin::yaml {

// Parsing the bundled files would take over half of a short run. So the build records the parser's events for each,
// and the programs replay them for any text that is still the same.

/// Records of several texts can be joined. Throws a YAML::Exception if the text is not valid.
std::string record_events(const std::string& text);

/// They must outlive every later parse.
void use_recorded_events(std::string_view records);

/// Tells the handler what the parser finds in the text. Throws a YAML::Exception if it is not valid.
void send_events(const std::string& text, YAML::EventHandler& handler);

}  // namespace soctwin::yaml
