#include "workloads/coherence/references.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/text/strings.hpp"
#include "workloads/coherence/statements.hpp"

namespace soctwin {
namespace {

using References = std::vector<std::optional<std::vector<Reference>>>;

/// Past this many tokens, with macros expanded and functions read at each call, a kernel is left unproved.
constexpr std::size_t most_tokens = 200'000;
constexpr int deepest_calls = 16;

/// Thrown where the source may do anything with any buffer.
struct Opaque {};

/// What a name stands for: a number, a pointer argument, or something that is not known.
struct Binding {
    std::optional<LinearIndex> value = {};
    std::optional<std::size_t> argument = {};
    /// Of a loop's counter: the end of its loop, or an earlier place where that is hard to tell.
    std::optional<Token> loop_end = {};

    /// Past its loop, the name means something else.
    Binding seen_from(Token at) const { return loop_end && at > *loop_end ? Binding{} : Binding{value, argument}; }
};
using Scope = std::map<std::string_view, Binding>;

/// 0 for a type of the user's own.
std::int64_t bytes_of(const std::string& type) {
    const std::size_t digits = std::min(type.find_first_of("0123456789"), type.size());
    const ElementType* scalar = element_type_named(type.substr(0, digits));
    const std::map<std::string, std::int64_t> lanes{{"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}};
    const auto count = lanes.find(type.substr(digits));
    return scalar != nullptr && count != lanes.end() ? static_cast<std::int64_t>(scalar->bytes) * count->second : 0;
}

/// The outline keeps both sides of a condition, and cannot see into a system's header.
bool has_hidden_text(const std::string& source) {
    for (const std::string& line : split(source, '\n')) {
        for (const char* word : {"if", "undef", "include"}) {
            if (after_directive(line, word)) return true;
        }
    }
    return false;
}

class ReferenceFinder {
public:
    ReferenceFinder(const std::string& source, const KernelCall& call, const NdRange& range)
        : definitions_{outline(source)},
          call_{call},
          range_{range},
          found_(call.arguments.size(), std::vector<Reference>{}) {}

    References run(const std::string& kernel) {
        std::vector<Binding> arguments;
        for (std::size_t i = 0; i < call_.arguments.size(); ++i) arguments.push_back(bind_argument(i));
        // A macro may change a parameter's type, as '#define double float' does.
        for (const KernelParameter& parameter : *call_.facts.parameters) {
            if (bytes_of(parameter.type) > 0 && find(parameter.type) != nullptr) throw Opaque{};
        }
        const Definition* function = find(kernel);
        if (function == nullptr) throw Opaque{};
        read_function(*function, arguments, 0);
        return found_;
    }

private:
    /// One function while it is read.
    struct Frame {
        Tokens body;
        std::set<std::string_view> changing;
        std::vector<Scope> scopes;
        int depth = 0;

        Binding* find(std::string_view name) {
            for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
                if (const auto found = scope->find(name); found != scope->end()) return &found->second;
            }
            return nullptr;
        }
    };

    Binding bind_argument(std::size_t index) const {
        const KernelArgument& argument = call_.arguments[index];
        if (argument.kind == KernelParameter::Kind::global) return {{}, index};
        const std::string& name = call_.facts.parameters->at(index).type;
        const ElementType* type = element_type_named(name);
        if (argument.varies() || !is_wide_integer(name) || type == nullptr || argument.value.size() != type->bytes)
            return {};
        const double value = type->load(argument.value.data());
        return std::abs(value) < 0x1p31 ? Binding{LinearIndex{static_cast<std::int64_t>(value)}} : Binding{};
    }

    const Definition* find(std::string_view name) const {
        const auto is_it = [&](const Definition& definition) { return definition.name == name; };
        const auto found = std::find_if(definitions_.begin(), definitions_.end(), is_it);
        if (found == definitions_.end()) return nullptr;
        if (std::any_of(found + 1, definitions_.end(), is_it)) throw Opaque{};
        return &*found;
    }

    /// `use` is where the outermost macro stands in the source.
    void expand(Token first, Token end, int depth, Tokens& out, const char* use = nullptr) {
        for (auto at = first; at != end; ++at) {
            const Definition* macro = is_word(*at) ? find(*at) : nullptr;
            if (++tokens_ > most_tokens || depth > deepest_calls || *at == "#") throw Opaque{};
            if (macro == nullptr || !macro->is_macro) {
                out.push_back(*at);
                continue;
            }
            const Tokens& text = macro->body;
            const bool has_parameters = !text.empty() && text[0].data() == macro->name.data() + macro->name.size();
            const char* place = use != nullptr ? use : at->data();
            if (has_parameters || macro->name.data() > place) throw Opaque{};
            expand(text.begin(), text.end(), depth + 1, out, place);
        }
    }

    void read_function(const Definition& function, const std::vector<Binding>& arguments, int depth) {
        if (function.is_macro) throw Opaque{};
        Frame frame{{}, {}, {{}}, depth};
        expand(std::find(function.body.begin(), function.body.end(), "{"), function.body.end(), depth, frame.body);
        // So that looking a few tokens ahead never passes the end.
        frame.body.insert(frame.body.end(), 3, ";");
        frame.changing = changing_names(frame.body);
        Tokens list;
        expand(function.parameters.begin(), function.parameters.end(), depth, list);
        auto first = list.cbegin();
        for (const Binding& argument : arguments) {
            const auto end = next_outside(first, list.end(), ",");
            if (first == end || !is_word(end[-1])) throw Opaque{};
            bind_parameter(first, end, argument, frame);
            first = end == list.end() ? end : end + 1;
        }
        for (auto at = frame.body.cbegin(); at != frame.body.end();) at = read_token(at, frame);
    }

    void bind_parameter(Token first, Token end, const Binding& argument, Frame& frame) {
        const std::string_view name = end[-1];
        Binding& bound = frame.scopes.front()[name];
        if (argument.argument) {
            // A function may see the elements as another type.
            const std::string& type = call_.facts.parameters->at(*argument.argument).type;
            if (frame.depth > 0 && std::find(first, end, type) == end) found_[*argument.argument].reset();
            bound = argument;
        } else if (end - first > 1 && is_wide_integer(end[-2]) && std::find(first, end, "short") == end &&
                   frame.changing.count(name) == 0) {
            bound.value = argument.value;
        }
    }

    std::optional<LinearIndex> value_of(Token first, Token end, Frame& frame) const {
        const auto variable = [&](std::string_view name) {
            const Binding* binding = frame.find(name);
            return binding != nullptr ? binding->seen_from(first).value : std::nullopt;
        };
        return read_index(first, end, {range_, call_.offset, variable});
    }

    /// A loop's counter stays bound to the end of the block around it, so it must hide nothing but an earlier counter.
    void declare(std::string_view name, Binding binding, Frame& frame) {
        const Binding* earlier = frame.find(name);
        if (earlier != nullptr && earlier->argument) throw Opaque{};
        const bool is_free = earlier == nullptr || (earlier->loop_end && frame.scopes.back().count(name) > 0);
        frame.scopes.back()[name] = is_free && frame.changing.count(name) == 0 ? std::move(binding) : Binding{};
    }

    std::optional<LinearIndex> counter_of(const CountedLoop& loop, Frame& frame) const {
        if (std::find(loop.bound, loop.bound_end, *loop.name) != loop.bound_end) return std::nullopt;
        if (std::find(loop.step, loop.end, *loop.name) != loop.end) return std::nullopt;
        const auto start = value_of(loop.name + 2, loop.start_end, frame);
        const auto bound = value_of(loop.bound, loop.bound_end, frame);
        const auto step = loop.step == loop.end ? LinearIndex{1} : value_of(loop.step, loop.end, frame);
        // Compared as unsigned, a negative bound is a huge one.
        if (!start || !bound || !step || !step->is_constant() || step->constant < 1 || bound->least(range_) < 0)
            return std::nullopt;
        const double beyond = loop.includes_bound ? 1 : 0;
        const double trips =
            std::ceil(((*bound + *start * -1).most(range_) + beyond) / static_cast<double>(step->constant));
        return *start + LinearIndex{0, {}, {{1, static_cast<std::int64_t>(std::max(trips, 1.0))}}} * step->constant;
    }

    void read_subscript(Token at, std::size_t argument, Frame& frame) {
        std::optional<std::vector<Reference>>& references = found_[argument];
        const auto end = at[1] == "[" ? next_outside(at + 2, frame.body.end(), "") : at;
        const std::int64_t element = bytes_of(call_.facts.parameters->at(argument).type);
        const bool is_plain = end != at && frame.body.end() - end > 1 && element > 0 && end[1] != "[" &&
                              !has_address_taken(at, frame.body);
        const auto index = is_plain ? value_of(at + 2, end, frame) : std::nullopt;
        if (!index) references.reset();
        if (references)
            references->push_back(
                {*index * element + LinearIndex{0, {}, {{1, element}}}, may_be_changed(at, end + 1, frame.body)});
    }

    /// Returns where the call ends.
    Token read_call(Token at, const Definition& function, Frame& frame) {
        const auto close = next_outside(at + 2, frame.body.end(), "");
        std::vector<Binding> arguments;
        for (auto first = at + 2; first < close;) {
            const auto end = next_outside(first, close, ",");
            const Binding* named = end - first == 1 ? frame.find(*first) : nullptr;
            arguments.push_back(named != nullptr ? named->seen_from(first) : Binding{value_of(first, end, frame)});
            while (named == nullptr && first < end) first = read_token(first, frame);
            first = end == close ? end : end + 1;
        }
        read_function(function, arguments, frame.depth + 1);
        return close;
    }

    /// Returns the next token to read.
    Token read_token(Token at, Frame& frame) {
        if (*at == "{") frame.scopes.emplace_back();
        if (*at == "}" && frame.scopes.size() > 1) frame.scopes.pop_back();
        if (!is_word(*at)) return at + 1;
        if (const auto loop = counted_loop(at, frame.body); loop && loop->end != frame.body.end()) {
            auto end = next_outside(loop->end + 1, frame.body.end(), ";{");
            if (end != frame.body.end() && *end == "{") end = next_outside(end + 1, frame.body.end(), "");
            const Binding counter{counter_of(*loop, frame), {}, end};
            for (at = loop->name + 1; at < loop->start_end;) at = read_token(at, frame);
            declare(*loop->name, counter, frame);
            return at;
        }
        for (const auto name : initialised_names(at, frame.body)) {
            // A later name of the declaration would hide one that an earlier subscript in it means.
            if (frame.find(*name) != nullptr && name != at + 1) throw Opaque{};
            declare(*name, {value_of(name + 2, next_outside(name, frame.body.end(), ",;"), frame)}, frame);
        }
        if (const Binding* binding = frame.find(*at)) {
            if (binding->argument) read_subscript(at, *binding->argument, frame);
        } else if (const Definition* function = at[1] == "(" ? find(*at) : nullptr) {
            return read_call(at, *function, frame);
        }
        return at + 1;
    }

    std::vector<Definition> definitions_;
    const KernelCall& call_;
    NdRange range_;
    References found_;
    std::size_t tokens_ = 0;
};

}  // namespace

bool casts_to_writable(const std::string& source) {
    for (const Definition& definition : outline(source)) {
        const Tokens& body = definition.body;
        for (auto open = std::find(body.begin(), body.end(), "("); open != body.end();
             open = std::find(open + 1, body.end(), "(")) {
            const auto star = std::find_if_not(open + 1, body.end(), is_word);
            const bool is_cast = body.end() - star > 1 && star > open + 1 && *star == "*" && star[1] == ")";
            if (is_cast && std::find(open, star, "const") == star) return true;
        }
    }
    return false;
}

References find_references(const KernelProgram& program, std::size_t launch) {
    const KernelCall& call = program.calls[launch];
    const Launch& described = program.workload.launches[launch];
    const std::string source = text_with_macros(program, call);
    const bool has_plain_options =
        call.options.find_first_of("\"'\\") == std::string::npos && call.options.find("-U") == std::string::npos;
    if (!call.facts.parameters || call.facts.parameters->size() != call.arguments.size() || !has_plain_options ||
        has_hidden_text(source))
        return References(call.arguments.size());
    try {
        return ReferenceFinder{source, call, described.range}.run(described.kernel);
    } catch (const Opaque&) {
        return References(call.arguments.size());
    }
}

}  // namespace soctwin
