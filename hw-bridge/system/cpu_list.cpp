#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/system/affinity.hpp"

namespace soctwin::bridge {

CpuList parse_cpu_list(std::string_view text) {
    const auto number = [&](const std::string& digits) {
        if (digits.empty() || digits.size() > 4 || digits.find_first_not_of("0123456789") != std::string::npos ||
            std::stoi(digits) >= most_cpus) {
            throw InputError{fmt::format("{} is not a list of cores; write it like 0-3,6", quote(text))};
        }
        return std::stoi(digits);
    };
    std::set<int> cpus;
    for (const std::string& piece : split(replace_all(std::string{trim(text)}, " ", ","), ',')) {
        if (piece.empty()) continue;
        const std::size_t dash = piece.find('-');
        const int first = number(piece.substr(0, dash));
        const int last = dash == std::string::npos ? first : number(piece.substr(dash + 1));
        for (int cpu = std::min(first, last); cpu <= std::max(first, last); ++cpu) cpus.insert(cpu);
    }
    return {cpus.begin(), cpus.end()};
}

std::string cpu_list_text(const CpuList& cpus) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
        while (last + 1 < cpus.size() && cpus[last + 1] == cpus[last] + 1) ++last;
        runs.push_back(first == last ? std::to_string(cpus[first]) : fmt::format("{}-{}", cpus[first], cpus[last]));
    }
    return join(runs, ",");
}

CpuList wrapped_to_usable(CpuList cpus) {
    for (int& cpu : cpus) cpu = usable_cpus()[static_cast<std::size_t>(cpu) % usable_cpus().size()];
    return cpus;
}

}  // namespace soctwin::bridge
