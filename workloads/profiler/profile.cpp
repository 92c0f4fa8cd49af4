#include "workloads/profiler/profile.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <memory>

#include "common/apply_override.hpp"
#include "common/child_process.hpp"
#include "common/files/companion.hpp"
#include "common/lineage.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "workloads/description/kernel_program.hpp"

namespace soctwin::profiler {
namespace {

namespace fs = std::filesystem;
using yaml::Node;

std::vector<Node*> launches_of(Node& document) {
    Node* launches = document.find("launches");
    if (launches == nullptr) return {};
    if (launches->kind != Node::Kind::list) return {launches};
    std::vector<Node*> all;
    for (Node& launch : launches->children) all.push_back(&launch);
    return all;
}

std::string helper_path() {
    std::string path = companion_path("soctwin-profiler");
    if (is_program(path)) return path;
    throw RunError{
        "this build has no profiler, since Oclgrind was not found. Run './run profile ...', which installs it; or "
        "install liboclgrind-dev and the llvm-N-dev that it was built with, and run cmake again"};
}

/// It answers with one line of YAML for each launch, or with one that holds an error.
std::vector<Node> ask_helper(const Request& request) {
    std::vector<std::string> words{helper_path(), request.workload, std::to_string(request.budget)};
    words.insert(words.end(), request.settings.begin(), request.settings.end());
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answer{std::tmpfile(), std::fclose};
    if (!answer) throw RunError{"cannot create a temporary file"};
    const int status = ChildProcess{{words, -1, fileno(answer.get())}}.wait();
    std::rewind(answer.get());
    std::string text;
    for (int letter = 0; (letter = std::fgetc(answer.get())) != EOF;) text += static_cast<char>(letter);
    if (status != 0 && text.empty()) {
        throw RunError{
            fmt::format("Oclgrind failed on this workload, with status {}; state its demand by hand", status)};
    }
    if (status == 2) throw InputError{text};
    if (status != 0) throw RunError{text};
    std::vector<Node> lines;
    for (const std::string& line : split(trim(text), '\n')) lines.push_back(yaml::parse(line, "the profile"));
    return lines;
}

std::map<std::string, double> counts_of(const yaml::Fields& fields, const std::string& key) {
    std::map<std::string, double> counts;
    for (const yaml::Value& entry : fields.entries(key)) counts[entry.key()] = std::stod(entry.text());
    return counts;
}

LaunchFindings read_findings(const yaml::Fields& fields) {
    LaunchFindings findings;
    findings.flops = std::stod(fields.required("flops").text());
    findings.operations = counts_of(fields, "operations");
    findings.loads = counts_of(fields, "loads");
    findings.stores = counts_of(fields, "stores");
    if (const auto dimension = fields.optional("dimension")) findings.split_dimension = dimension->whole(0, 2);
    fields.read("obstacle", findings.obstacle);
    findings.sampled_items = std::stoull(fields.required("sampled_items").text());
    findings.instructions = std::stoull(fields.required("instructions").text());
    findings.is_exact = fields.required("exact").boolean();
    for (const yaml::Value& warning : fields.required("warnings").items()) findings.warnings.push_back(warning.text());
    return findings;
}

/// Corrections scale the demand that they were fitted to, and say nothing about another.
void drop_stale_corrections(Profile& profile, const Node& before) {
    if (demand_fingerprint(profile.document) == demand_fingerprint(before) && before.find("corrections") != nullptr)
        return;
    profile.dropped_corrections = before.find("corrections") != nullptr || before.find("fitted_demand") != nullptr;
    for (const char* key : {"corrections", "fitted_demand"}) profile.document.erase(key);
}

}  // namespace

Node load_source_workload(const Request& request) {
    Node holder = Node::map();
    holder.put("workload", load_workload_document(request.workload));
    for (const Override& change : parse_overrides(request.settings)) {
        if (!starts_with(change.key, "workload."))
            throw InputError{change.origin(), "start it with 'workload.', like workload.sizes.n=512"};
        apply_override(holder, change);
    }
    Node document = std::move(holder.children.front());
    document.key.clear();
    if (const Node* graph = document.find("applications")) {
        throw InputError{graph->place,
                         "a task graph has no source of its own; profile the workloads that its tasks name"};
    }
    for (Node* launch : launches_of(document)) {
        for (const char* key : {"demand", "splittable", "profiled_at"}) launch->erase(key);
    }
    return document;
}

Profile profile(const Request& request) {
    Profile result{load_source_workload(request), {}};
    // Mistakes in the file are reported even where there is no Oclgrind.
    read_kernel_program(yaml::Value{result.document});
    const std::vector<Node> answers = ask_helper(request);
    const std::vector<Node*> launches = launches_of(result.document);
    for (std::size_t i = 0; i < launches.size(); ++i) {
        const Node& answer = answers.at(i);
        result.launches.push_back(read_findings(yaml::Fields{yaml::Value{*answer.find("findings")}}));
        if (!result.launches.back().split_dimension) launches[i]->put("splittable", Node::scalar("false"));
        for (const char* key : {"profiled_at", "demand"}) {
            if (const Node* value = answer.find(key)) launches[i]->put(key, *value);
        }
    }
    drop_stale_corrections(result, load_workload_document(request.workload));
    return result;
}

std::string workload_text(Node document, const fs::path& path) {
    const fs::path folder = fs::absolute(path).parent_path();
    for_each_path(document,
                  [&](Node& named) { named.text = fs::proximate(yaml::Value{named}.file(), folder).generic_string(); });
    // A workload without a name of its own goes by its file's.
    if (const Node* name = document.find("name"); name != nullptr && !name->place.is_in_file()) document.erase("name");
    std::string text = yaml::emit(document);
    try {
        yaml::parse(text, path.string());
    } catch (const InputError& error) {
        throw InputError{
            fmt::format("with its demands the workload would be too large to read; profile fewer "
                        "launches ({})",
                        error.what())};
    }
    return text;
}

}  // namespace soctwin::profiler
