#include "workloads/graph/order.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

/// An edge leads from a task to one that it waits for, so a search finishes with that one first.
using WaitsFor = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

constexpr std::size_t most_named_tasks = 20;

struct Orderer : boost::default_dfs_visitor {
    const Application& application;
    std::vector<std::size_t>& path;
    std::vector<std::size_t>& order;

    void discover_vertex(std::size_t task, const WaitsFor& /*graph*/) const { path.push_back(task); }

    void finish_vertex(std::size_t task, const WaitsFor& /*graph*/) const {
        path.pop_back();
        order.push_back(task);
    }

    [[noreturn]] void back_edge(WaitsFor::edge_descriptor edge, const WaitsFor& graph) const {
        const std::size_t first = boost::target(edge, graph);
        std::vector<std::string> names;
        for (auto task = std::find(path.begin(), path.end(), first); task != path.end(); ++task) {
            if (names.size() <= most_named_tasks)
                names.push_back(names.size() < most_named_tasks ? application.tasks[*task].name : "...");
        }
        names.push_back(names.front());
        throw InputError{application.tasks[first].place,
                         fmt::format("the tasks of {} wait for each other in a cycle: {}; remove one from an 'after'",
                                     quote(application.name), join(names, " after "))};
    }
};

}  // namespace

std::vector<std::size_t> dependency_order(const Application& application) {
    WaitsFor graph{application.tasks.size()};
    for (std::size_t task = 0; task < application.tasks.size(); ++task) {
        for (const std::size_t earlier : application.tasks[task].after) boost::add_edge(task, earlier, graph);
    }
    std::vector<std::size_t> path;
    std::vector<std::size_t> order;
    std::vector<boost::default_color_type> colours(application.tasks.size());
    boost::depth_first_search(graph, Orderer{{}, application, path, order}, colours.data());
    return order;
}

}  // namespace soctwin
