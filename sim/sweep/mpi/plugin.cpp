#include <mpi.h>

#include "sim/sweep/mpi/ranks.hpp"

namespace soctwin {
namespace {

/// MPI's default handler ends the job at any error, so no call's status needs a look.
class MpiRanks final : public Ranks {
public:
    MpiRanks() {
        MPI_Init(nullptr, nullptr);
        MPI_Comm_rank(MPI_COMM_WORLD, &own_);
        MPI_Comm_size(MPI_COMM_WORLD, &count_);
    }

    int own() const override { return own_; }
    int count() const override { return count_; }

    void send(int receiver, const std::string& text) override {
        MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, receiver, 0, MPI_COMM_WORLD);
    }

    std::optional<Message> receive(bool wait) override {
        MPI_Status status;
        int has_come = 1;
        if (wait) {
            MPI_Probe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &status);
        } else {
            MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
        }
        if (has_come == 0) return std::nullopt;
        int length = 0;
        MPI_Get_count(&status, MPI_CHAR, &length);
        Message message{status.MPI_SOURCE, std::string(static_cast<std::size_t>(length), '\0')};
        MPI_Recv(message.text.data(), length, MPI_CHAR, message.sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        return message;
    }

    void finish() override { MPI_Finalize(); }

private:
    int own_ = 0;
    int count_ = 1;
};

}  // namespace
}  // namespace soctwin

soctwin::Ranks* soctwin_join_ranks() { return new soctwin::MpiRanks; }
