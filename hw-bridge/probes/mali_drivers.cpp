// The calls that make a Mali's driver dump its counters. Their numbers are those of kbase and of panfrost_drm.h.

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "common/descriptor.hpp"
#include "hw-bridge/probes/mali_counters.hpp"

namespace soctwin::bridge {
namespace {

constexpr unsigned kbase = 0x80;
constexpr unsigned kbase_reader = 0xBE;
constexpr unsigned drm = 'd';
constexpr unsigned drm_driver_commands = 0x40;
constexpr unsigned to_driver = _IOC_WRITE;
constexpr unsigned from_driver = _IOC_READ;
constexpr unsigned both_ways = to_driver | from_driver;

constexpr std::uint32_t monitor_context = 0x2;
constexpr std::uint32_t every_counter = 0xffffffff;
constexpr std::uint32_t buffer_count = 4;
constexpr std::uint32_t t62x_layout = 4;
/// Two core groups of eight blocks.
constexpr std::size_t t62x_dump_words = 1024;

template <std::size_t Count>
using Words = std::array<std::uint32_t, Count>;

/// A device file. Its calls return the driver's answer, which is negative for a failure.
struct Driver {
    DeviceCalls calls;
    std::shared_ptr<Descriptor> file;

    template <std::size_t Count>
    int call(unsigned direction, unsigned type, unsigned number, Words<Count>& words) const {
        return calls.control(file->get(), _IOC(direction, type, number, sizeof words), words.data());
    }
    template <std::size_t Count>
    int tell(unsigned type, unsigned number, Words<Count> words) const {
        return call(to_driver, type, number, words);
    }
    /// The old calls start with a header whose first word is the function's id going in, and the status coming out.
    template <std::size_t Count>
    bool call_old(Words<Count>& words) const {
        return call(both_ways, kbase, words[0], words) >= 0 && words[0] == 0;
    }
};

void require(bool holds, const fs::path& device, const char* problem) {
    if (!holds) throw RunError{fmt::format("{} {}: {}", device.string(), problem, std::strerror(errno))};
}

Driver open_driver(const fs::path& device, const DeviceCalls& calls) {
    Driver driver{calls, std::make_shared<Descriptor>(open(device.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK))};
    require(driver.file->is_open(), device, "cannot be opened");
    return driver;
}

/// The reader's descriptor, or a negative number.
int set_up_reader(const Driver& driver) {
    Words<4> old_version{0, 0, 10, 0};
    if (driver.call_old(old_version)) {
        Words<4> flags{530, 0, monitor_context, 0};
        Words<8> setup{548, 0, buffer_count, every_counter, every_counter, every_counter, every_counter, 0};
        return driver.call_old(flags) && driver.call_old(setup) ? static_cast<int>(setup[7]) : -1;
    }
    Words<1> version{11};
    if (driver.call(both_ways, kbase, 0, version) < 0 || driver.tell<1>(kbase, 1, {monitor_context}) < 0) return -1;
    return driver.tell<5>(kbase, 8, {buffer_count, every_counter, every_counter, every_counter, every_counter});
}

}  // namespace

DeviceCalls DeviceCalls::real() {
    return {[](int descriptor, unsigned long request, void* argument) { return ioctl(descriptor, request, argument); },
            [](int descriptor, std::size_t bytes) -> const void* {
                const void* memory = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, descriptor, 0);
                return memory == MAP_FAILED ? nullptr : memory;
            }};
}

MaliCounters::Dump open_kbase_counters(const fs::path& device, const DeviceCalls& calls) {
    const Driver driver = open_driver(device, calls);
    const Driver reader{calls, std::make_shared<Descriptor>(set_up_reader(driver))};
    require(reader.file->is_open(), device, "gives no counter reader");
    Words<1> layout{};
    Words<1> bytes{};
    require(reader.call(from_driver, kbase_reader, 0x00, layout) >= 0 &&
                reader.call(from_driver, kbase_reader, 0x01, bytes) >= 0,
            device, "does not describe its counters");
    if (layout[0] != t62x_layout) {
        throw RunError{
            fmt::format("{} has counter layout {}, and only that of the T62x is known", device.string(), layout[0])};
    }
    const auto* buffers =
        static_cast<const std::uint32_t*>(calls.map(reader.file->get(), std::size_t{buffer_count} * bytes[0]));
    require(buffers != nullptr, device, "does not map its counters");

    // The reader lives only as long as the driver's file is open.
    return [driver, reader, buffers, size = bytes[0] / sizeof(std::uint32_t)] {
        pollfd ready{reader.file->get(), POLLIN, 0};
        // A 64-bit time stamp, the event, and the buffer's index.
        Words<4> sample{};
        if (reader.tell<1>(kbase_reader, 0x10, {0}) < 0 || poll(&ready, 1, 50) <= 0 ||
            reader.call(from_driver, kbase_reader, 0x20, sample) < 0 || sample[3] >= buffer_count) {
            return std::vector<std::uint32_t>{};
        }
        std::vector<std::uint32_t> words(buffers + sample[3] * size, buffers + (sample[3] + 1) * size);
        reader.tell(kbase_reader, 0x21, sample);
        return words;
    };
}

MaliCounters::Dump open_panfrost_counters(const fs::path& device, const DeviceCalls& calls) {
    const Driver driver = open_driver(device, calls);
    require(driver.tell<2>(drm, drm_driver_commands + 0x06, {1, 0}) >= 0, device,
            "keeps its counters off unless the kernel starts with panfrost.unstable_ioctls=1");
    return [driver] {
        std::vector<std::uint32_t> words(t62x_dump_words);
        const std::uint64_t address = reinterpret_cast<std::uintptr_t>(words.data());
        Words<2> request{};
        std::memcpy(request.data(), &address, sizeof address);
        if (driver.tell(drm, drm_driver_commands + 0x07, request) < 0) words.clear();
        return words;
    };
}

}  // namespace soctwin::bridge
