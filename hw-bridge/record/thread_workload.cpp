#include "hw-bridge/record/thread_workload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "hw-bridge/record/recorded_values.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;
using Samples = std::vector<ThreadSample>;

/// Linux brings a running thread's time up to date only at each tick, so less than this is noise.
constexpr Seconds least_tolerance = milliseconds(12);
constexpr std::size_t most_phases = 200;
constexpr double line_bytes = 64;
/// A thread whose end comes this near to the end of another's sleep is taken to have ended that sleep.
constexpr Seconds join_slack = milliseconds(25);

void add(ThreadSample& sum, const ThreadSample& more) {
    sum.running += more.running;
    sum.waiting += more.waiting;
    sum.sleeps += more.sleeps;
    sum.cycles += more.cycles;
    sum.instructions += more.instructions;
    sum.misses += more.misses;
}

/// The ends of the stretches in which the thread's work rises evenly with its time, less that which it waited for a
/// core. This is Douglas and Peucker's simplification of a line.
std::set<std::size_t> even_stretches(const Samples& samples, Seconds start, Seconds tolerance) {
    std::vector<std::pair<Seconds, Seconds>> line{{start, {}}};
    Seconds waited;
    for (const ThreadSample& sample : samples)
        line.emplace_back(sample.end - (waited += sample.waiting), line.back().second + sample.running);
    std::set<std::size_t> ends{samples.size()};
    for (std::vector<std::pair<std::size_t, std::size_t>> open{{0, samples.size()}};
         !open.empty() && ends.size() <= most_phases;) {
        const auto [first, last] = open.back();
        open.pop_back();
        const double slope = (line[last].second - line[first].second) / (line[last].first - line[first].first);
        std::pair<Seconds, std::size_t> furthest{tolerance, first};
        for (std::size_t i = first + 1; i < last; ++i) {
            const Seconds off = line[i].second - line[first].second - slope * (line[i].first - line[first].first);
            furthest = std::max(furthest, {std::max(off, -off), i});
        }
        if (furthest.second == first) continue;
        ends.insert(furthest.second);
        open.insert(open.end(), {{first, furthest.second}, {furthest.second, last}});
    }
    return ends;
}

/// Absent if nothing happened. `counted` is the part of `all` that has counts.
std::optional<Node> phase_of(const ThreadSample& all, const ThreadSample& counted, Seconds length,
                             const std::string& cluster) {
    const Seconds asleep = length - all.running - all.waiting;
    const bool sleeps = asleep > (all.sleeps > 0 ? Seconds{} : least_tolerance);
    const double repeat = sleeps ? std::clamp(all.sleeps, 1.0, std::max(std::floor(all.cycles), 1.0)) : 1;
    const double instructions = counted.cycles > 0 ? counted.instructions * all.cycles / counted.cycles / repeat : 0;
    Node phase = Node::map();
    if (instructions >= 1) {
        phase.put("instructions", number_node(instructions));
        phase.put("dram_bytes", number_node(line_bytes * counted.misses * all.cycles / counted.cycles / repeat));
        Node& measured = phase.put("measured", Node::map());
        measured.put("cluster", Node::scalar(cluster));
        measured.put("cycles", number_node(std::max(all.cycles / repeat, 1.0)));
        measured.put("clock", Node::scalar(fmt::format("{:.6g} MHz", in_megahertz(all.cycles / all.running))));
    } else if (all.cycles >= 1) {
        phase.put("cycles", number_node(all.cycles / repeat));
    }
    if (sleeps) phase.put("sleep", Node::scalar(fmt::format("{:.6g} ms", 1e3 * asleep.value() / repeat)));
    if (repeat > 1) phase.put("repeat", Node::scalar(fmt::format("{:.0f}", repeat)));
    return phase.children.empty() ? std::nullopt : std::optional{phase};
}

Node phases_of(const Samples& samples, Seconds start, const Board& board) {
    Seconds tolerance = least_tolerance;
    std::set<std::size_t> ends;
    while ((ends = even_stretches(samples, start, tolerance)).size() > most_phases) tolerance *= 2;
    Node phases = Node::list();
    std::size_t next = 0;
    for (const std::size_t end : ends) {
        ThreadSample all{};
        ThreadSample counted{};
        std::map<std::string, double> cycles_by_cluster{{"", 0}};
        for (; next < end; ++next) {
            add(all, samples[next]);
            if (samples[next].instructions > 0) add(counted, samples[next]);
            cycles_by_cluster[board.cluster_of(board.core_name(samples[next].core))] += samples[next].cycles;
        }
        const auto has_less = [](const auto& a, const auto& b) { return a.second < b.second; };
        const std::string& cluster =
            std::max_element(cycles_by_cluster.begin(), cycles_by_cluster.end(), has_less)->first;
        const Seconds length = end > 0 ? samples[end - 1].end - std::exchange(start, samples[end - 1].end) : Seconds{};
        if (auto phase = phase_of(all, counted, length, cluster)) phases.children.push_back(std::move(*phase));
    }
    return phases;
}

std::string name_of(const ThreadHistory& thread, std::size_t index) {
    std::string name = thread.name;
    std::replace_if(
        name.begin(), name.end(), [](unsigned char letter) { return letter > 127 || std::isalnum(letter) == 0; }, '_');
    return fmt::format("{}-{}", name.empty() ? "thread" : name, index);
}

class WorkloadWriter {
public:
    WorkloadWriter(const std::vector<ThreadHistory>& threads, const Board& board)
        : threads_{threads}, board_{board}, children_(threads.size()), last_programs_(threads.size()) {
        for (std::size_t index = 0; index < threads.size(); ++index) {
            if (threads[index].parent) children_[*threads[index].parent].push_back(index);
        }
    }

    Node programs() {
        for (std::size_t index = 0; index < threads_.size(); ++index) {
            if (!threads_[index].parent) write_thread(index, {});
        }
        return std::move(programs_);
    }

private:
    using Names = std::set<std::string>;

    /// One thread's samples that are not yet written, and what they wait for.
    struct Piece {
        std::size_t thread;
        Names after;
        Seconds start;
        Samples samples = {};
        std::size_t number = 0;
    };

    void write_thread(std::size_t index, Names after) {
        const ThreadHistory& thread = threads_[index];
        Piece piece{index, std::move(after), thread.start};
        const std::vector<std::size_t>& children = children_[index];
        auto unborn = children.begin();
        // Those that have started and have not been waited for, by their ends.
        std::multimap<Seconds, std::size_t> alive;
        const auto start_children = [&](Seconds before) {
            for (; unborn != children.end() && threads_[*unborn].start < before; ++unborn) {
                write_piece(piece);
                write_thread(*unborn, piece.after);
                alive.emplace(threads_[*unborn].end(), *unborn);
            }
        };
        for (const ThreadSample& sample : thread.samples) {
            start_children(sample.end);
            const Seconds from = piece.samples.empty() ? piece.start : piece.samples.back().end;
            const bool is_long_sleep = sample.running == Seconds{} && sample.end - from > join_slack;
            const auto last_joined = alive.upper_bound(sample.end + join_slack);
            if (!is_long_sleep || last_joined == alive.begin() ||
                std::prev(last_joined)->first < sample.end - join_slack) {
                piece.samples.push_back(sample);
                continue;
            }
            write_piece(piece);
            for (auto joined = alive.begin(); joined != last_joined; joined = alive.erase(joined))
                piece.after.insert(last_programs_[joined->second].begin(), last_programs_[joined->second].end());
            piece.start = sample.end;
        }
        start_children(Seconds{HUGE_VAL});
        write_piece(piece);
        last_programs_[index] = piece.after;
    }

    /// The next piece then waits for this one.
    void write_piece(Piece& piece) {
        if (piece.samples.empty()) return;
        const ThreadHistory& thread = threads_[piece.thread];
        Node phases = phases_of(piece.samples, std::exchange(piece.start, piece.samples.back().end), board_);
        piece.samples.clear();
        if (phases.children.empty()) return;
        const std::string name =
            name_of(thread, piece.thread) + (piece.number++ > 0 ? fmt::format("-part{}", piece.number) : "");
        Node program = Node::map();
        program.key = name;
        if (!piece.after.empty()) program.put("after", list_of_texts(piece.after));
        if (!thread.cpus.empty()) program.put("cpus", Node::list());
        for (const int cpu : thread.cpus) program.find("cpus")->children.push_back(Node::scalar(board_.core_name(cpu)));
        if (thread.nice != 0) program.put("nice", number_node(thread.nice));
        program.put("phases", std::move(phases));
        programs_.children.push_back(std::move(program));
        piece.after = {name};
    }

    const std::vector<ThreadHistory>& threads_;
    const Board& board_;
    /// By thread: those that it started, in order, and the programs whose end is its end.
    std::vector<std::vector<std::size_t>> children_;
    std::vector<Names> last_programs_;
    Node programs_ = Node::map();
};

}  // namespace

Node threads_as_workload(const std::vector<ThreadHistory>& threads, const Board& board) {
    Node workload = Node::map();
    workload.put("description", Node::scalar("The threads of a recorded program"));
    workload.put("programs", WorkloadWriter{threads, board}.programs());
    return workload;
}

std::string threads_as_table(const std::vector<ThreadHistory>& threads, const Board& board) {
    std::string table = "thread,start_s,end_s,core,running_s,waiting_s,sleeps,cycles,instructions,misses\n";
    const auto known = [](double count, double sign) { return sign > 0 ? fmt::format("{:.0f}", count) : ""; };
    for (std::size_t index = 0; index < threads.size(); ++index) {
        const std::string name = name_of(threads[index], index);
        Seconds start = threads[index].start;
        for (const ThreadSample& each : threads[index].samples) {
            table +=
                fmt::format("{},{:.6f},{:.6f},{},{:.6f},{:.6f},{:.0f},{},{},{}\n", name,
                            std::exchange(start, each.end).value(), each.end.value(), board.core_name(each.core),
                            each.running.value(), each.waiting.value(), each.sleeps, known(each.cycles, each.cycles),
                            known(each.instructions, each.instructions), known(each.misses, each.instructions));
        }
    }
    return table;
}

ThreadSample total_of(const std::vector<ThreadHistory>& threads) {
    ThreadSample sum{};
    for (const ThreadHistory& thread : threads) {
        for (const ThreadSample& sample : thread.samples) add(sum, sample);
    }
    return sum;
}

}  // namespace soctwin::bridge
