#pragma once

#include <optional>
#include <string>

namespace soctwin {

/// The processes that an MPI launcher started. This is all that the plug-in exposes, so that no
/// program links MPI or pays for loading it.
class Ranks {
public:
    struct Message {
        int sender = 0;
        std::string text;
    };

    virtual ~Ranks() = default;

    virtual int own() const = 0;
    virtual int count() const = 0;
    virtual void send(int receiver, const std::string& text) = 0;
    /// Without `wait`, absent if no message has come.
    virtual std::optional<Message> receive(bool wait) = 0;
    /// Every rank must call it. One that fails exits without, and the launcher then ends the others.
    virtual void finish() = 0;
};

}  // namespace soctwin

/// Starts MPI. The caller owns the result.
extern "C" soctwin::Ranks* soctwin_join_ranks();
