#include "calibration/studies/networks/measured.hpp"

#include <algorithm>

#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/data_table.hpp"
#include "common/layer_demand.hpp"

namespace soctwin::rk3399 {
namespace {

double number_in(const std::string& cell) { return cell.empty() ? 0 : std::stod(cell); }

Network network_of(const yaml::Value& entry) {
    const yaml::Fields fields = entry.fields({"workload", "blocks"});
    Network network{entry.key(), load_workload(fields.required("workload").text()), {}};
    std::vector<std::string> layers;
    for (const Launch& launch : network.workload.launches) layers.push_back(launch.kernel);
    for (const yaml::Value& first : fields.required("blocks").items())
        network.starts.push_back(first.one_of(layers, "layer"));
    network.starts.push_back(layers.size());
    return network;
}

}  // namespace

double Network::macs(std::size_t first_layer, std::size_t end) const {
    double sum = 0;
    for (std::size_t i = first_layer; i < end; ++i) sum += workload.launches[i].layer()->products.macs();
    return sum;
}

StudyFile study_file() { return {"networks", {"networks", "timing", "power", "hand_over", "clock_change"}}; }

std::vector<Network> read_networks(const std::filesystem::path& data) {
    const StudyFile study = study_file();
    std::vector<Network> networks;
    for (const yaml::Value& entry : study.at("networks").entries()) networks.push_back(network_of(entry));
    const auto named = [&](const std::string& name) -> Network& {
        const auto found =
            std::find_if(networks.begin(), networks.end(), [&](const Network& each) { return each.name == name; });
        return found != networks.end() ? *found : throw InputError{"the study has no network " + quote(name)};
    };
    const std::map<std::string, std::string> devices{{"A53", "little"}, {"A72", "big"}, {"Mali", "gpu"},
                                                     {"L", "little"},   {"B", "big"},   {"G", "gpu"}};
    const std::filesystem::path folder = data / data_sets::rk3399_networks;
    DataTable layers{folder / "derived_layers.csv",
                     {"network", "device", "mhz", "host_a72_mhz", "layer", "phase", "time_ms", "board_w"}};
    while (layers.next()) {
        if (layers.text("phase") != "task") continue;
        const auto number = [&](const char* column) { return number_in(layers.text(column)); };
        Network& network = named(layers.text("network"));
        std::vector<BlockRun>& blocks =
            network.alone[{devices.at(layers.text("device")), number("mhz"), number("host_a72_mhz")}];
        blocks.resize(network.starts.size() - 1);
        blocks.at(std::stoul(layers.text("layer"))) = {milliseconds(number("time_ms")), Watts{number("board_w")}};
    }
    DataTable rows{folder / "derived_mixed_runs.csv", {"network", "order", "mhz", "task_ms"}};
    while (rows.next()) {
        MixedRun& run =
            named(rows.text("network")).mixed.emplace_back(MixedRun{{}, milliseconds(number_in(rows.text("task_ms")))});
        for (const std::string& clocks : split(rows.text("mhz"), ' ')) {
            const std::vector<std::string> both = split(clocks + "/0", '/');
            run.blocks.push_back(
                {devices.at(rows.text("order").substr(run.blocks.size(), 1)), number_in(both[0]), number_in(both[1])});
        }
    }
    return networks;
}

TableRow row_of(const BlockSetting& setting, const std::vector<BlockRun>& blocks, const Platform& board) {
    TableRow row{Place{data_sets::rk3399_networks}, {}, {}, {{setting.device, 1}}};
    for (const DeviceId id : board.processors)
        row.frequency_mhz[board.devices[id].name] = board.clock_of(id).frequencies_mhz().front();
    if (setting.host_mhz > 0) row.frequency_mhz["big"] = setting.host_mhz;
    row.frequency_mhz[setting.device] = setting.mhz;
    row.energy = Joules{};
    for (const BlockRun& block : blocks) {
        row.time += block.time;
        *row.energy += block.power * block.time;
    }
    return row;
}

}  // namespace soctwin::rk3399
