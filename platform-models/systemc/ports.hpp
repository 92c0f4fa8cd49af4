#pragma once

#include <vector>

namespace soctwin {

/// Leads to the module that was bound to it, which must happen before it is used. An sc_port would do the same, but
/// naming and elaborating some fifty of them takes a tenth of a short run.
template <typename Interface>
class Port {
public:
    void bind(Interface& target) { target_ = &target; }
    bool is_bound() const { return target_ != nullptr; }
    Interface* operator->() { return target_; }
    const Interface* operator->() const { return target_; }

private:
    Interface* target_ = nullptr;
};

/// Any number of listeners, none included, in the order in which they were bound.
template <typename Interface>
class Ports {
public:
    void bind(Interface& target) { targets_.push_back(&target); }
    std::size_t size() const { return targets_.size(); }
    Interface* operator[](std::size_t index) const { return targets_[index]; }
    auto begin() const { return targets_.begin(); }
    auto end() const { return targets_.end(); }

private:
    std::vector<Interface*> targets_;
};

}  // namespace soctwin
