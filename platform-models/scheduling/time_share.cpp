#include "platform-models/scheduling/time_share.hpp"

namespace soctwin {

TimeShare::Ticket TimeShare::add(ThreadId id, double weight, CoreWork work) {
    Group* group = std::find_if(begin(), end(), [&](const Group& each) { return each.cost == work.cost; });
    if (group == end()) {
        if (active_ == groups_.size()) groups_.emplace_back();
        group = &groups_[active_++];
        group->cost = work.cost;
        group->weight = group->progress = 0;
    }
    const Ticket ticket{work.cost, group->progress + work.amount / weight};
    group->weight += weight;
    group->ends.emplace(ticket.end, id);
    return ticket;
}

double TimeShare::remove(ThreadId id, double weight, const Ticket& ticket) {
    Group& group = *std::find_if(begin(), end(), [&](const Group& each) { return each.cost == ticket.cost; });
    const double left = std::max(0.0, (ticket.end - group.progress) * weight);
    group.weight -= weight;
    group.ends.erase({ticket.end, id});
    if (group.ends.empty() && &group != &groups_[--active_]) std::swap(group, groups_[active_]);
    return left;
}

double TimeShare::weight() const {
    double sum = workers_;
    for (std::size_t i = 0; i < active_; ++i) sum += groups_[i].weight;
    return sum;
}

void TimeShare::advance(Seconds running) {
    const Seconds per_weight = running / weight();
    for (Group& group : *this) group.progress += group.pace * per_weight;
}

Seconds TimeShare::time_to_next_end() const {
    Seconds soonest{HUGE_VAL};
    for (std::size_t i = 0; i < active_; ++i) {
        const Group& group = groups_[i];
        if (group.pace > Hertz{})
            soonest = std::min(soonest, (group.ends.begin()->first - group.progress) / group.pace);
    }
    return active_ > 0 ? std::max(soonest * weight(), Seconds{}) : soonest;
}

void TimeShare::find_ended(Seconds within, std::vector<ThreadId>& ended) const {
    // After a long run, a short time no longer changes the progress.
    constexpr double rounding = 4e-16;
    for (std::size_t i = 0; i < active_; ++i) {
        const Group& group = groups_[i];
        const double reached = group.progress * (1 + rounding) + group.pace * within / weight();
        for (auto next = group.ends.begin(); next != group.ends.end() && next->first <= reached; ++next)
            ended.push_back(next->second);
    }
}

}  // namespace soctwin
