#include "tests/support/support.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "common/error.hpp"
#include "common/files/text_file.hpp"

namespace soctwin::test {

namespace fs = std::filesystem;

fs::path source_dir() { return SOCTWIN_SOURCE_DIR; }

std::string program(const std::string& name) { return (fs::path{SOCTWIN_BIN_DIR} / name).string(); }

std::optional<fs::path> data_set(const std::string& name) {
    const char* root = std::getenv("SOCTWIN_DATA");
    if (root == nullptr || !fs::exists(fs::path{root} / name)) return std::nullopt;
    return fs::path{root} / name;
}

Scratch::Scratch() = default;

std::string Scratch::write(const std::string& name, const std::string& content) const {
    fs::create_directories((folder() / name).parent_path());
    std::ofstream{folder() / name, std::ios::binary} << content;
    return path(name);
}

std::string Scratch::read(const std::string& name) const { return read_file(folder() / name, 1U << 30U); }

Outcome run(const std::vector<std::string>& words, const fs::path& folder) {
    const Scratch streams;
    const std::string out = streams.write("out", "");
    const std::string err = streams.write("err", "");
    std::vector<char*> arguments(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = const_cast<char*>(words[i].c_str());
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(open(out.c_str(), O_WRONLY), STDOUT_FILENO);
        dup2(open(err.c_str(), O_WRONLY), STDERR_FILENO);
        if (folder.empty() || chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"), streams.read("err")};
}

std::string input_error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    ADD_FAILURE() << "the input was accepted";
    return "";
}

}  // namespace soctwin::test
