// A step of the build: record_yaml OUTPUT FILE...

#include <fstream>

#include "common/files/text_file.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/recorded_events.hpp"

int main(int argc, char** argv) {
    using namespace soctwin;
    std::ofstream output{argv[1], std::ios::binary};
    for (int i = 2; i < argc; ++i) {
        try {
            // This refuses what the parser would never come to the end of.
            yaml::load(argv[i]);
            output << yaml::record_events(read_file(argv[i], yaml::largest_file_bytes));
        } catch (const InputError&) {
            // The run that needs this file will say what is wrong with it.
        }
    }
    return output.flush() ? 0 : 1;
}
