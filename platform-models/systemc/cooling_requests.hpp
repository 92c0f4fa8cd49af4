#pragma once

#include <algorithm>
#include <systemc>
#include <vector>

namespace soctwin {

/// What each thermal zone asks of one cooling device.
class CoolingRequests {
public:
    void set(const sc_core::sc_object& requester, std::size_t state) {
        const auto is_its = [&](const Request& request) { return request.requester == &requester; };
        const auto earlier = std::find_if(requests_.begin(), requests_.end(), is_its);
        (earlier != requests_.end() ? *earlier : requests_.emplace_back()) = {&requester, state};
        highest_ = 0;
        for (const Request& request : requests_) highest_ = std::max(highest_, request.state);
    }

    std::size_t highest() const { return highest_; }

private:
    struct Request {
        const sc_core::sc_object* requester = nullptr;
        std::size_t state = 0;
    };

    std::vector<Request> requests_;
    std::size_t highest_ = 0;
};

}  // namespace soctwin
