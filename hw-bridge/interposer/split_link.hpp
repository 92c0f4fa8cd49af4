#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <cerrno>
#include <cstdint>
#include <string>
#include <vector>

#include "common/descriptor.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

// How a program's interposer hands launches to `split`, over the local socket that this variable names. A message is a
// list of fields. A LAUNCH is NAME SOURCE OFFSET GLOBAL LOCAL ARGUMENT..., as in log_format.hpp, but an argument in
// memory is buffer:ID:BYTES:IS-UNCHANGED:OFFSET:SIZE.
//   source N OPTIONS TEXT DEVICE
//   whole NAME REASON      it never hands that kernel over
//   ask LAUNCH             answered by "yes", or by "no ITEMS" if no launch of that many work-items or fewer is wanted
//   run LAUNCH             answered by any number of "send ID", after each of which the buffer's bytes come back,
//                          then of "take ID OFFSET BYTES" with those bytes, and then by "done" or by "no ITEMS"
namespace soctwin::bridge {

inline constexpr const char* split_socket_variable = "SOCTWIN_SPLIT_SOCKET";

/// Each function throws `Closed` if the other side has gone.
class SplitLink {
public:
    using Message = std::vector<std::string>;

    struct Closed : RunError {
        using RunError::RunError;
    };

    explicit SplitLink(Descriptor socket) : socket_{std::move(socket)} {}

    static sockaddr_un address_of(const std::string& path) {
        sockaddr_un address{AF_UNIX, {}};
        path.copy(static_cast<char*>(address.sun_path), sizeof address.sun_path - 1);
        return address;
    }

    int descriptor() const { return socket_.get(); }

    void send_bytes(const void* bytes, std::size_t count) const {
        for (std::size_t done = 0; done < count;)
            done += moved(::send(socket_.get(), static_cast<const char*>(bytes) + done, count - done, MSG_NOSIGNAL));
    }

    void receive_bytes(void* bytes, std::size_t count) const {
        for (std::size_t done = 0; done < count;)
            done += moved(recv(socket_.get(), static_cast<char*>(bytes) + done, count - done, MSG_WAITALL));
    }

    /// No field may hold a zero byte.
    void send(const Message& message) const {
        const std::string text = join(message, {"\0", 1});
        const auto length = static_cast<std::uint32_t>(text.size());
        const std::string all = std::string{reinterpret_cast<const char*>(&length), sizeof length} + text;
        send_bytes(all.data(), all.size());
    }

    Message receive() const {
        std::uint32_t length = 0;
        receive_bytes(&length, sizeof length);
        std::string text(length, '\0');
        receive_bytes(text.data(), text.size());
        return split(text, '\0');
    }

private:
    static std::size_t moved(ssize_t count) {
        if (count < 0 && errno == EINTR) return 0;
        if (count <= 0) throw Closed{"the link between the program and soctwin-bridge has closed"};
        return static_cast<std::size_t>(count);
    }

    Descriptor socket_;
};

}  // namespace soctwin::bridge
