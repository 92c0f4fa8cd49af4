#include "hw-bridge/interposer/program_sources.hpp"

#include "hw-bridge/opencl/info.hpp"

namespace soctwin::bridge {
namespace {

std::pair<std::size_t, std::size_t> key_of(std::string_view binary) {
    return {binary.size(), std::hash<std::string_view>{}(binary)};
}

}  // namespace

std::string text_of(cl_program program) {
    return info_text(SOCTWIN_REAL(clGetProgramInfo), program, cl_program_info{CL_PROGRAM_SOURCE});
}

ProgramSources& ProgramSources::get() {
    static auto* const sources = new ProgramSources;
    return *sources;
}

void ProgramSources::created(cl_program program) {
    const std::lock_guard lock{mutex_};
    programs_.erase(program);
}

void ProgramSources::note(cl_program program, std::vector<CompilationUnit> units) {
    try {
        Source source = std::make_shared<const StandAloneSource>(stand_alone(units));
        programs_[program] = std::make_shared<const Origin>(Origin{std::move(units), std::move(source)});
    } catch (const std::exception&) {
        // A header that we cannot read leaves the source unknown, and must not end the program.
        programs_.erase(program);
    }
}

void ProgramSources::built(cl_program program, const char* options, std::map<std::string, std::string> headers) {
    std::string text = text_of(program);
    const std::lock_guard lock{mutex_};
    // A binary keeps the options that it was first built with.
    if (!text.empty()) note(program, {{std::move(text), options != nullptr ? options : "", std::move(headers)}});
}

void ProgramSources::linked(cl_program program, const std::vector<cl_program>& inputs) {
    const std::lock_guard lock{mutex_};
    programs_.erase(program);
    std::vector<CompilationUnit> units;
    for (cl_program input : inputs) {
        const auto known = programs_.find(input);
        if (known == programs_.end()) return;
        units.insert(units.end(), known->second->units.begin(), known->second->units.end());
    }
    note(program, std::move(units));
}

void ProgramSources::gave_binary(cl_program program, std::string_view binary) {
    const std::lock_guard lock{mutex_};
    if (const auto known = programs_.find(program); known != programs_.end()) binaries_[key_of(binary)] = known->second;
}

bool ProgramSources::knows_binary(std::string_view binary) {
    const std::lock_guard lock{mutex_};
    return binaries_.count(key_of(binary)) > 0;
}

void ProgramSources::loaded_binary(cl_program program, std::string_view binary) {
    const std::lock_guard lock{mutex_};
    programs_.erase(program);
    if (const auto known = binaries_.find(key_of(binary)); known != binaries_.end()) programs_[program] = known->second;
}

ProgramSources::Source ProgramSources::source_of(cl_program program) {
    const std::lock_guard lock{mutex_};
    const auto known = programs_.find(program);
    return known != programs_.end() ? known->second->source : nullptr;
}

}  // namespace soctwin::bridge
