#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace soctwin::api {

/// Receives an operation's warnings and progress while it runs. This base class ignores them.
class Listener {
public:
    virtual ~Listener() = default;

    /// Something that the user should know, but that does not stop the operation.
    virtual void warn(const std::string& /*message*/) {}

    /// Something that is as it should be, but that the user may like to know.
    virtual void inform(const std::string& /*message*/) {}

    /// Calls `write`, which writes one of the operation's files, and returns whether it worked. Here a failure ends the
    /// operation. A listener may report it instead, so that the caller still gets the response.
    virtual bool attempt_output(const std::function<void()>& write) {
        write();
        return true;
    }

    /// A long step begins, such as "fitting the thermal network".
    virtual void begin_step(const std::string& /*step*/) {}

    /// How many of a sweep's points are done. The first call counts those kept from an earlier run, and
    /// `end_points` follows the last.
    virtual void count_points(std::size_t /*done*/, std::size_t /*total*/) {}
    virtual void end_points() {}
};

}  // namespace soctwin::api
