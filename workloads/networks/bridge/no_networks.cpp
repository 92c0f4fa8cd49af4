// A build of the bridge alone has this in place of the reader of networks.

#include "workloads/description/network_reader.hpp"

namespace soctwin {

void read_network(const yaml::Fields& document, Workload& /*workload*/) {
    document.required("network").fail("a network is only simulated; give it to 'soctwin simulate'");
}

}  // namespace soctwin
