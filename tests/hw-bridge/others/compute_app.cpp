// compute_app [COUNT]: sorts, scans and sums with Boost.Compute, and prints the scan's bytes.

#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute/algorithm/detail/radix_sort.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/container/vector.hpp>
#include <cstdio>

namespace compute = boost::compute;

int main(int argc, char** argv) try {
    std::vector<unsigned> numbers(argc > 1 ? std::stoul(argv[1]) : 20000);
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<unsigned>(i * 7919 % 61);
    compute::command_queue queue = compute::system::default_queue();
    compute::vector<unsigned> ordered(numbers.begin(), numbers.end(), queue);
    compute::vector<unsigned> scanned(numbers.size(), queue.get_context());
    // On a CPU, `sort` would choose kernels of one work-group.
    compute::detail::radix_sort(ordered.begin(), ordered.end(), queue);
    compute::inclusive_scan(ordered.begin(), ordered.end(), scanned.begin(), queue);
    unsigned sum = 0;
    compute::reduce(ordered.begin(), ordered.end(), &sum, queue);
    compute::copy(scanned.begin(), scanned.end(), numbers.begin(), queue);
    std::fwrite(numbers.data(), sizeof(unsigned), numbers.size(), stdout);
    return sum == numbers.back() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
