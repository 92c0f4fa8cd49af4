#include "workloads/description/source_outline.hpp"

#include <algorithm>
#include <cctype>

namespace soctwin {
namespace {

bool is_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

std::size_t past(std::string_view source, std::string_view end, std::size_t from) {
    const std::size_t found = source.find(end, from);
    return found == std::string_view::npos ? source.size() : found + end.size();
}

std::size_t past_literal(std::string_view source, std::size_t start) {
    std::size_t at = start + 1;
    while (at < source.size() && source[at] != source[start] && source[at] != '\n') at += source[at] == '\\' ? 2U : 1U;
    return at < source.size() && source[at] == '\n' ? at : at + 1;
}

/// Line ends are tokens too, since they end directives.
Tokens tokenise(std::string_view source) {
    Tokens tokens;
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view pair = source.substr(at, 2);
        if (pair == "//") {
            at = std::min(source.find('\n', at), source.size());
        } else if (pair == "/*") {
            at = past(source, "*/", at + 2);
        } else if (pair == "\\\n") {
            at += 2;
        } else if (pair[0] == '"' || pair[0] == '\'') {
            tokens.push_back(pair.substr(0, 1));
            at = past_literal(source, at);
        } else {
            const std::size_t start = at++;
            while (is_letter(pair[0]) && at < source.size() && is_letter(source[at])) ++at;
            if (pair[0] != ' ' && pair[0] != '\t') tokens.push_back(source.substr(start, at - start));
        }
    }
    return tokens;
}

/// Moves the macros to `definitions`, and returns the code without directives.
Tokens take_directives(const Tokens& tokens, std::vector<Definition>& definitions) {
    Tokens code;
    for (auto line = tokens.begin(); line != tokens.end();) {
        const auto end = std::find(line, tokens.end(), "\n");
        if (*line != "#") {
            code.insert(code.end(), line, end);
        } else if (end - line > 2 && line[1] == "define") {
            definitions.push_back({line[2], true, {}, {line + 3, end}});
        }
        line = end == tokens.end() ? end : end + 1;
    }
    return code;
}

Tokens::const_iterator closing(Tokens::const_iterator open, Tokens::const_iterator end, std::string_view close) {
    int depth = 0;
    return std::find_if(open, end, [&](std::string_view token) {
        depth += token == *open ? 1 : 0;
        return token == close && --depth == 0;
    });
}

/// The code from `head` to `end` is one declaration whose braces open at `brace`.
Definition define(Tokens::const_iterator head, Tokens::const_iterator brace, Tokens::const_iterator end) {
    Definition definition{"", false, {}, {head, end}};
    for (auto token = head; token != brace; ++token) {
        if (*token != "(" || token == head) continue;
        const auto close = closing(token, brace, ")");
        if (close == brace) break;
        if (token[-1] != "__attribute__") {
            definition.name = token[-1];
            definition.parameters.assign(token + 1, close);
        }
        token = close;
    }
    return definition;
}

}  // namespace

bool is_word(std::string_view token) { return is_letter(token[0]); }

std::vector<Definition> outline(std::string_view source) {
    std::vector<Definition> definitions;
    const Tokens code = take_directives(tokenise(source), definitions);
    auto head = code.begin();
    for (auto token = code.begin(); token != code.end(); ++token) {
        if (*token == "{") {
            const auto end = closing(token, code.end(), "}");
            definitions.push_back(define(head, token, end));
            if (end == code.end()) break;
            token = end;
        }
        if (*token == ";" || *token == "}") head = token + 1;
    }
    return definitions;
}

}  // namespace soctwin
