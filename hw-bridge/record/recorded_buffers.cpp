#include "hw-bridge/record/recorded_buffers.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "hw-bridge/record/log_forms.hpp"
#include "hw-bridge/record/recorded_values.hpp"

namespace soctwin::bridge {

void RecordedBuffers::add(const RecordedCommand& command) {
    const std::string id = command.process + command.cells.at(1);
    if (starts_with(command.content, "word:") && command.number(2) % 4 != 0)
        refuse_damaged(id, fmt::format("this buffer's {} bytes cannot be a word that repeats", command.number(2)));
    if (!saved_.try_emplace(id, Saved{command.number(2), command.content}).second)
        refuse_damaged(id, "this buffer has two 'buffer' records");
}

void RecordedBuffers::note_unsaved(const std::string& name) {
    gaps_.insert(fmt::format("an input in the buffer {} was not saved; raise --save-limit", quote(name)));
}

const std::string& RecordedBuffers::name_of(const std::string& id, const KernelParameter& parameter) {
    const auto known = saved_.find(id);
    if (known == saved_.end()) refuse_damaged(id, "this buffer is used before its 'buffer' record");
    Saved& saved = known->second;
    std::string& name = saved.name;
    if (!name.empty()) return name;
    name = parameter.name.empty() ? "buffer" : parameter.name.substr(0, 50);
    if (name[0] == '_') name.insert(0, "b");
    if (node_.find(name) != nullptr) name += "-" + std::to_string(node_.children.size() + 1);
    const std::string word = starts_with(saved.content, "word:") ? saved.content.substr(5) : "";
    const ElementType* type = element_type_named(parameter.type.substr(0, parameter.type.find_first_of("0123456789")));
    if (type == nullptr || saved.bytes % type->bytes != 0 || (!word.empty() && !as_number(word, *type)))
        type = element_type_named(saved.bytes % 4 == 0 ? "uint" : "uchar");
    yaml::Node& buffer = node_.put(
        name, map_of({{"type", std::string{type->name}}, {"count", std::to_string(saved.bytes / type->bytes)}}));
    if (!word.empty()) {
        buffer.put("init", yaml::Node::scalar(*as_number(word, *type)));
    } else if (saved.content == "file") {
        if (!is_present(id + ".bin")) refuse_damaged(id + ".bin", "the log refers to this file, which is missing");
        fs::rename(id + ".bin", folder_ / (name + ".bin"));
        buffer.put("init", map_of({{"file", name + ".bin"}}));
    } else {
        note_unsaved(name);
    }
    return name;
}

}  // namespace soctwin::bridge
