#include "sim/scenario/python_policy.hpp"

#include <nlohmann/json.hpp>

#include "common/text/strings.hpp"
#include "sim/scenario/python_link.hpp"
#include "sim/scenario/state_fields.hpp"

namespace soctwin {
namespace {

using Json = nlohmann::json;

constexpr std::string_view callers_prefix = "python:";

struct StateJson {
    template <typename Plain>
    static Json of(const Plain& value) {
        return value;
    }
    static Json of(const std::optional<double>& value) { return value ? Json(*value) : Json(); }
    static Json of(const std::map<std::string, ApplicationState>& states) {
        Json json = Json::object();
        for (const auto& [name, state] : states) json[name] = of_fields(state);
        return json;
    }
    template <typename Record>
    static Json of_fields(const Record& record) {
        Json json;
        for_each_field(record, [&](const char* key, const auto& value) { json[key] = of(value); });
        return json;
    }
};

Json perform(const std::string& call, const Json& arguments, plugin::Board& board) {
    if (call == "state") return StateJson::of_fields(board.state());
    if (call == "frequencies_mhz") return board.frequencies_mhz(arguments.at(0));
    if (call == "fan_levels") return board.fan_levels();
    if (call == "set_frequency") board.set_frequency(arguments.at(0), arguments.at(1));
    if (call == "set_split") board.set_split(arguments.at(0));
    if (call == "set_fan_level") board.set_fan_level(arguments.at(0));
    return nullptr;
}

/// What a scenario says of a policy.
struct Source {
    /// Empty for a class of the caller's.
    std::string file;
    std::string name;
    Place place;
    Json tunables = Json::object();

    Source(const yaml::Value& written, const yaml::Node& written_tunables) : place{written.place()} {
        if (starts_with(written.text(), callers_prefix)) {
            name = written.text().substr(callers_prefix.size());
        } else {
            file = std::filesystem::absolute(written.file()).string();
        }
        for (const yaml::Value& entry : yaml::Value{written_tunables, "tunables"}.entries())
            tunables[entry.key()] = entry.number(yaml::any_sign);
    }
};

/// One object in Python, which lives as long as this.
class Proxy {
public:
    Proxy(const Source& source, const char* kind, const Json& subject) {
        try {
            link_ = PythonLink::to(source.file);
            made_ = exchange({{"make", kind},
                              {"name", source.name},
                              {"subject", subject},
                              {"tunables", source.tunables},
                              {"process", getpid()}},
                             nullptr);
        } catch (const std::runtime_error& error) {
            throw InputError{source.place, error.what()};
        }
    }

    ~Proxy() {
        try {
            send({{"drop", made_.at("id")}});
        } catch (const std::exception&) {
            // Its Python has gone, and the object with it.
        }
    }

    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;

    double period_s() const { return made_.at("period_s"); }
    std::uint64_t ask(const Json& question, plugin::Board* board) {
        return exchange({{"id", made_.at("id")}, {"ask", question}}, board);
    }

private:
    void send(const Json& message) { link_->send(message.dump(-1, ' ', false, Json::error_handler_t::replace)); }

    /// The policy may call on the board before it answers.
    Json exchange(const Json& request, plugin::Board* board) {
        send(request);
        for (;;) {
            const Json reply = Json::parse(link_->receive());
            if (reply.contains("value")) return reply["value"];
            if (reply.contains("error")) throw RunError{printable(reply["error"].get<std::string>())};
            try {
                send({{"value", perform(reply.at("call"), reply.at("arguments"), *board)}});
            } catch (const std::exception& error) {
                send({{"error", error.what()}});
            }
        }
    }

    std::shared_ptr<PythonLink> link_;
    Json made_;
};

class PythonGovernor final : public plugin::Governor {
public:
    PythonGovernor(const Source& source, const std::vector<double>& frequencies_mhz)
        : proxy_{source, "governor", frequencies_mhz} {}

    double period_s() const override { return proxy_.period_s(); }
    std::size_t choose(const plugin::ClockSample& sample) override {
        return proxy_.ask({sample.time_s, sample.elapsed_s, sample.load, sample.executing, sample.point, sample.highest,
                           sample.hottest_c},
                          sample.board);
    }

private:
    Proxy proxy_;
};

class PythonSplitter final : public plugin::Splitter {
public:
    PythonSplitter(const Source& source, const Json& devices) : proxy_{source, "splitter", devices} {}

    std::uint64_t take(const plugin::WorkRequest& request) override {
        return proxy_.ask({request.time_s, request.kernel, request.device, request.groups, request.groups_left,
                           request.last_groups, request.last_duration_s},
                          request.board);
    }

private:
    Proxy proxy_;
};

class PythonScheduler final : public plugin::Scheduler {
public:
    PythonScheduler(const Source& source, const Json& cores) : proxy_{source, "scheduler", cores} {}

    double period_s() const override { return proxy_.period_s(); }
    std::size_t place(const plugin::ThreadRequest& request) override {
        Json cores = Json::array();
        for (const plugin::CoreState& core : request.cores)
            cores.push_back(Json::array({core.is_allowed, core.threads, core.utilization, core.capacity}));
        return proxy_.ask({request.time_s, request.program, request.thread, request.core ? Json(*request.core) : Json(),
                           request.is_running, request.utilization, request.uclamp_min, request.uclamp_max,
                           request.weight, std::move(cores)},
                          request.board);
    }

private:
    Proxy proxy_;
};

}  // namespace

bool names_a_python_policy(const std::string& text) {
    return ends_with(lower_case(text), ".py") || starts_with(text, callers_prefix);
}

api::Scenario::MakeGovernor python_governor(const yaml::Value& name, const yaml::Node& tunables) {
    return [source = Source{name, tunables}](const std::vector<double>& frequencies_mhz) {
        return std::make_unique<PythonGovernor>(source, frequencies_mhz);
    };
}

api::Scenario::MakeSplitter python_splitter(const yaml::Value& name, const yaml::Node& tunables) {
    return [source = Source{name, tunables}](const std::vector<plugin::Device>& devices) {
        Json listed = Json::array();
        for (const plugin::Device& device : devices)
            listed.push_back(Json::array({device.name, device.is_gpu, device.cores}));
        return std::make_unique<PythonSplitter>(source, listed);
    };
}

api::Scenario::MakeScheduler python_scheduler(const yaml::Value& name, const yaml::Node& tunables) {
    return [source = Source{name, tunables}](const std::vector<plugin::Core>& cores) {
        Json listed = Json::array();
        for (const plugin::Core& core : cores) listed.push_back(Json::array({core.name, core.cluster, core.capacity}));
        return std::make_unique<PythonScheduler>(source, listed);
    };
}

}  // namespace soctwin
