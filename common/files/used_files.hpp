#pragma once

#include <filesystem>
#include <functional>

// The files that this process reads, and those that it is going to write. No file may be both, whichever comes first
// and however its path is spelled.
namespace soctwin {

/// Call it wherever a user's file is opened or named. It ignores anything but a plain file.
/// Throws an InputError if the file is an output.
void note_input(const std::filesystem::path& path);

/// While it lives, it hears each path that `note_input` is given, as written and whether or not the file exists.
/// There is one at a time.
class InputListener {
public:
    explicit InputListener(std::function<void(const std::filesystem::path&)> hear);
    InputListener(const InputListener&) = delete;
    InputListener& operator=(const InputListener&) = delete;
    ~InputListener();
};

/// Whether an output is meant to take the place of a file that it is made from.
enum class InPlace { no, yes };

/// Throws an InputError if the file is an input or another output.
void note_output(const std::filesystem::path& path, InPlace in_place = InPlace::no);

/// The absolute path that `path` leads to through any links. The file need not exist.
std::filesystem::path resolve_links(const std::filesystem::path& path);

}  // namespace soctwin
