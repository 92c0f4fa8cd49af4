#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "platform-models/import/hotspot/files.hpp"
#include "platform-models/import/hotspot/lines.hpp"

namespace soctwin::hotspot {
namespace {

/// HotSpot's keys that bear only on models that are off, or on its other programs.
const std::vector<std::string>& idle_keys() {
    static const std::vector<std::string> keys = split(
        "f p o c d thermal_threshold base_proc_freq r_convec_sec c_convec_sec n_metal t_metal t_c4 s_c4 n_c4 s_sub "
        "t_sub s_solder t_solder s_pcb t_pcb leakage_mode package_config_file grid_rows grid_cols grid_steady_file "
        "grid_map_mode grid_transient_file wrap_l2 l2_label model_rim rim_thickness compact_ratio "
        "n_orients P0 Davg Kmoves Rcool Rreject Nmax lambdaA lambdaT lambdaW pumping_pressure pump_internal_res "
        "inlet_temperature coolant_material wall_material htc network_file",
        ' ');
    return keys;
}

/// Keys that switch on what we do not have, each with the value that leaves it off.
const std::map<std::string, std::string>& switches() {
    static const std::map<std::string, std::string> off{
        {"model_type", "block"},      {"model_secondary", "0"},   {"leakage_used", "0"},
        {"package_model_used", "0"},  {"dtm_used", "0"},          {"detailed_3D", "off"},
        {"detailed_3D_used", "0"},    {"use_microchannels", "0"}, {"use_microfluidic_cooling", "0"},
        {"grid_layer_file", "(null)"}};
    return off;
}

const std::vector<std::string>& material_keys() {
    static const std::vector<std::string> keys{"material_chip", "material_interface", "material_spreader",
                                               "material_sink"};
    return keys;
}

struct NumberKey {
    double* target;
    double least;
    double most;
};

std::map<std::string, NumberKey> layer_keys(Package& package) {
    std::map<std::string, NumberKey> keys{{"s_spreader", {&package.spreader.side_m, 1e-4, 1}},
                                          {"s_sink", {&package.sink.side_m, 1e-4, 1}}};
    const std::map<std::string, PackageLayer*> layers{{"chip", &package.chip},
                                                      {"interface", &package.interface},
                                                      {"spreader", &package.spreader},
                                                      {"sink", &package.sink}};
    for (const auto& [name, layer] : layers) {
        keys["t_" + name] = {&layer->thickness_m, 1e-7, 0.5};
        keys["k_" + name] = {&layer->conductivity_w_per_m_k, 1e-3, 1e6};
        keys["p_" + name] = {&layer->heat_capacity_j_per_m3_k, 1e2, 1e9};
    }
    return keys;
}

[[noreturn]] void refuse_unknown(const std::string& key, Package package, const Place& place) {
    std::vector<std::string> known{"r_convec",       "c_convec",           "ambient",    "init_temp",     "init_file",
                                   "sampling_intvl", "block_omit_lateral", "model_type", "materials_file"};
    known.insert(known.end(), material_keys().begin(), material_keys().end());
    for (const auto& entry : layer_keys(package)) known.push_back(entry.first);
    throw InputError{place, fmt::format("unknown key {}; {}", quote(key), suggest(key, known))};
}

[[noreturn]] void refuse_pair(const Place& one, const Place& other, const std::string& subject) {
    throw InputError{one, fmt::format("this conflicts with '{}': both decide {}; keep one", other.text(), subject)};
}

/// Null unless the key was typed, with a value.
const Place* typed_place(const Config& config, const std::string& key) {
    const auto found = config.settings.find(key);
    const bool is_typed =
        found != config.settings.end() && found->second.place.is_typed() && found->second.value != "(null)";
    return is_typed ? &found->second.place : nullptr;
}

}  // namespace

void set_key(Config& config, const std::string& key, const std::string& value, const Place& place,
             std::vector<std::string>& warnings) {
    const auto number = [&](double least, double most) { return read_number(value, key, least, most, place); };
    const auto temperature = [&] {
        return Celsius{read_number(value, key + " in kelvin", 150, 1000, place)} - zero_celsius;
    };
    if (const auto earlier = config.settings.find(key);
        earlier != config.settings.end() && earlier->second.place.is_typed() && earlier->second.value != value) {
        refuse_pair(place, earlier->second.place, quote(key));
    }
    config.settings[key] = {value, place};
    if (std::count(material_keys().begin(), material_keys().end(), key) > 0) return;
    const auto layers = layer_keys(config.package);
    if (const auto layer = layers.find(key); layer != layers.end()) {
        *layer->second.target = number(layer->second.least, layer->second.most);
    } else if (key == "r_convec") {
        config.package.convection = {KelvinPerWatt{number(0, 1e6)}};
    } else if (key == "c_convec") {
        config.package.convection_capacitance = JoulesPerKelvin{number(0, 1e9)};
    } else if (key == "block_omit_lateral") {
        config.package.lateral = number(0, 1) == 0;
    } else if (key == "ambient") {
        config.ambient = temperature();
    } else if (key == "init_temp") {
        config.start = temperature();
    } else if (key == "sampling_intvl") {
        config.interval = Seconds{number(1e-12, 1e6)};
    } else if (key == "init_file" || key == "materials_file") {
        (key == "init_file" ? config.init_file : config.materials_file) =
            value == "(null)" ? std::filesystem::path{} : path_from(place, value);
    } else if (key == "steady_file") {
        const std::string problem = "a config names no output here; pass --steady FILE";
        if (place.is_typed()) throw InputError{place, problem};
        if (value != "(null)") warnings.push_back(place.text() + ": " + problem);
    } else if (const auto off = switches().find(key); off != switches().end()) {
        if (lower_case(value) == off->second) return;
        throw InputError{place, fmt::format("{} {} asks for more than HotSpot's plain block model; set it to {}", key,
                                            quote(value), off->second)};
    } else if (std::count(idle_keys().begin(), idle_keys().end(), key) == 0) {
        refuse_unknown(key, config.package, place);
    } else if (place.is_typed()) {
        throw InputError{place, key + " would change nothing: HotSpot's plain block model does not use it; drop it"};
    }
}

Config read_config(const std::filesystem::path& path, std::vector<std::string>& warnings) {
    Lines lines{path, largest_list_bytes};
    Config config;
    while (lines.next()) {
        const std::vector<std::string_view>& words = lines.words();
        if (words.size() != 2 || words[0].front() != '-') {
            throw InputError{
                lines.place(),
                fmt::format("the line that starts {} is not a setting; write it like: -r_convec 4.0", quote(words[0]))};
        }
        const std::string key{words[0].substr(1)};
        if (config.settings.count(key) > 0)
            throw InputError{lines.place(), fmt::format("{} is set twice; keep one", quote(key))};
        set_key(config, key, std::string{words[1]}, lines.place(), warnings);
    }
    if (config.settings.empty())
        throw InputError{lines.place(), "the config has no settings; write one a line, like: -r_convec 4.0"};
    return config;
}

void refuse_overruled(const Config& config) {
    if (const Place* start = typed_place(config, "init_temp"); start != nullptr && !config.init_file.empty()) {
        const Place& file = config.settings.at("init_file").place;
        if (file.is_typed()) refuse_pair(*start, file, "the start");
        throw InputError{*start,
                         fmt::format("the init_file of {} gives the start; add --set 'init_file=(null)'", file.text())};
    }
    const auto is_named = [&](const std::string& key) {
        return config.settings.count(key) > 0 && config.settings.at(key).value != "(null)";
    };
    if (const Place* file = typed_place(config, "materials_file");
        file != nullptr && std::none_of(material_keys().begin(), material_keys().end(), is_named)) {
        throw InputError{
            *file, "this would change nothing: no layer names a material; name one, like --set material_sink=NAME"};
    }
}

void apply_materials(Config& config, std::vector<std::string>& warnings) {
    const auto materials =
        config.materials_file.empty() ? std::map<std::string, Material>{} : read_materials(config.materials_file);
    std::vector<std::string> names;
    names.reserve(materials.size());
    for (const auto& entry : materials) names.push_back(entry.first);
    for (const std::string& key : material_keys()) {
        const auto named = config.settings.find(key);
        if (named == config.settings.end() || named->second.value == "(null)") continue;
        const Config::Setting& name = named->second;
        const auto material = materials.find(name.value);
        if (materials.empty()) {
            throw InputError{name.place, fmt::format("{} is {}, and no file defines it; pass --materials FILE", key,
                                                     quote(name.value))};
        }
        if (material == materials.end()) {
            throw InputError{
                name.place, fmt::format("{} is not in {}; {}", quote(name.value), quote(config.materials_file.string()),
                                        suggest(name.value, names))};
        }
        const std::string layer = key.substr(key.find('_'));
        for (const auto& [own_key, value] : {std::pair{"k" + layer, material->second.conductivity_w_per_m_k},
                                             std::pair{"p" + layer, material->second.heat_capacity_j_per_m3_k}}) {
            double& target = *layer_keys(config.package).at(own_key).target;
            const auto own = config.settings.find(own_key);
            if (own != config.settings.end() && own->second.place.is_typed()) continue;
            if (own != config.settings.end() && target != value && !name.place.is_typed()) {
                warnings.push_back(fmt::format("{}: {} gives way to the {:g} of {}, as in HotSpot; keep one of the two",
                                               own->second.place.text(), own_key, value, quote(name.value)));
            }
            target = value;
        }
    }
}

}  // namespace soctwin::hotspot
