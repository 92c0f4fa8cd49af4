#include "platform-models/description/readers.hpp"

namespace soctwin {

std::vector<NewPart> read_new_parts(const yaml::Fields& document, const DeviceEntries& devices) {
    std::vector<NewPart> parts;
    const yaml::Node* records = yaml::find_path(document.self().node(), "calibration.new_parts");
    if (records == nullptr) return parts;
    for (const DeviceId id : devices.ids()) {
        const yaml::Node* record = records->find(devices[id].key());
        for (const char* key : {"like", "group_of"}) {
            const auto model = yaml::Fields{devices[id]}.optional(key);
            if (record == nullptr && model) record = records->find(model->text());
        }
        if (record == nullptr) continue;
        const yaml::Fields fields =
            yaml::Value{*record, "calibration.new_parts." + record->key}.fields({"earlier_setups"});
        NewPart& part = parts.emplace_back(NewPart{id});
        if (const auto setups = fields.optional("earlier_setups")) {
            for (const yaml::Value& name : setups->one_or_more()) part.earlier_setups.push_back(name.text());
        }
    }
    return parts;
}

}  // namespace soctwin
