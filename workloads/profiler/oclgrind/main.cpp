// soctwin-profiler WORKLOAD BUDGET [SETTING...]: the part of `soctwin profile` that needs Oclgrind.
// It prints one line of YAML for each launch, or an error's text.

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "common/yaml/emit.hpp"
#include "workloads/profiler/oclgrind/program_sampler.hpp"
#include "workloads/profiler/profile.hpp"
#include "workloads/profiler/size_formulas.hpp"
#include "workloads/profiler/summary.hpp"

namespace soctwin::profiler {
namespace {

using yaml::Node;

std::vector<Node> profile_launches(const Node& document, const Request& request) {
    const KernelProgram program = read_kernel_program(yaml::Value{document});
    std::vector<Node> answers;
    for (const auto& [seen, range] : sample_program(program, request.budget)) {
        const NdRange& listed = program.workload.launches[answers.size()].range;
        Node& answer = answers.emplace_back(Node::map());
        answer.put("demand", demand_node(summarise(seen, range), range));
        answer.put("findings", findings_node(seen, listed));
    }
    return answers;
}

/// The answers with one size changed; none if the workload does not run at that size.
std::vector<Node> profile_changed(Node document, const Request& request, const std::string& size, double value) {
    if (value != std::floor(value) || value == 0) return {};
    document.find("sizes")->find(size)->text = number_text(value);
    try {
        return profile_launches(document, request);
    } catch (const InputError&) {
        return {};
    }
}

/// Profiles again with each size halved, or else doubled, so that the demand can be written in terms of the sizes.
void follow_sizes(std::vector<Node>& answers, const Node& document, const Request& request) {
    std::vector<std::vector<Variation>> variations(answers.size());
    for (const auto& [size, usual] : read_workload(yaml::Value{document}).sizes) {
        // A size that is a formula of others follows them.
        if (document.find("sizes")->find(size)->text.find_first_not_of("0123456789.e+") != std::string::npos) continue;
        std::vector<bool> is_followed(answers.size());
        for (const double changed : {usual / 2, usual * 2}) {
            if (std::count(is_followed.begin(), is_followed.end(), false) == 0) break;
            const std::vector<Node> others = profile_changed(document, request, size, changed);
            for (std::size_t i = 0; i < others.size(); ++i) {
                if (is_followed[i] || !is_alike(*answers[i].find("demand"), *others[i].find("demand"))) continue;
                variations[i].push_back({size, usual, changed, *others[i].find("demand")});
                is_followed[i] = true;
            }
        }
        for (std::size_t i = 0; i < answers.size(); ++i) {
            if (!is_followed[i])
                yaml::set_path(answers[i], "profiled_at." + size,
                               Node::scalar(document.find("sizes")->find(size)->text));
        }
    }
    for (std::size_t i = 0; i < answers.size(); ++i) write_as_formulas(*answers[i].find("demand"), variations[i]);
}

std::string answer(const Request& request) {
    const Node document = load_source_workload(request);
    std::vector<Node> answers = profile_launches(document, request);
    follow_sizes(answers, document, request);
    std::string text;
    for (const Node& each : answers) text += yaml::emit_line(each) + "\n";
    return text;
}

/// Kernels may print, and Oclgrind does. Returns what was the standard output.
std::FILE* silence_others() {
    std::FILE* ours = fdopen(dup(STDOUT_FILENO), "w");
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    return ours;
}

}  // namespace
}  // namespace soctwin::profiler

int main(int argc, char** argv) {
    using namespace soctwin;
    if (argc < 3) {
        std::fputs("This is a part of 'soctwin profile'; run that.\n", stderr);
        return 2;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Without OCLGRIND_QUICK, Oclgrind would list every work-group of the range.
    setenv("OCLGRIND_QUICK", "1", 1);
    setenv("OCLGRIND_NUM_THREADS", "1", 1);
    std::FILE* out = profiler::silence_others();
    try {
        std::fputs(profiler::answer({argv[1], {argv + 3, argv + argc}, std::stoull(argv[2])}).c_str(), out);
        return 0;
    } catch (const InputError& error) {
        std::fputs(error.what(), out);
        return 2;
    } catch (const std::exception& error) {
        std::fputs(error.what(), out);
        return 1;
    }
}
