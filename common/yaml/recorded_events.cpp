#include "common/yaml/recorded_events.hpp"

#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <sstream>

#include "common/hash.hpp"

namespace soctwin::yaml {
namespace {

std::string_view recorded;

/// It is followed by `bytes` of events.
struct RecordHead {
    std::uint64_t text_size;
    std::uint64_t text_hash;
    std::uint64_t bytes;
};

/// It is followed by a scalar's text. Tags and styles are left out, since no reader uses them.
struct Event {
    enum class Kind { document, document_end, null, alias, scalar, list, list_end, map, map_end };

    Kind kind;
    YAML::Mark mark;
    std::uint32_t anchor;
    std::uint32_t text_size;
};

template <typename Plain>
void append_plain(std::string& bytes, const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <typename Plain>
Plain take_plain(std::string_view& bytes) {
    Plain value{};
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&value), sizeof value));
    return value;
}

class Recorder final : public YAML::EventHandler {
public:
    using Kind = Event::Kind;
    using Style = YAML::EmitterStyle::value;

    std::string bytes;

    void OnDocumentStart(const YAML::Mark& mark) override { add(Kind::document, mark); }
    void OnDocumentEnd() override { add(Kind::document_end); }
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(Kind::null, mark, anchor); }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(Kind::alias, mark, anchor); }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override {
        add(Kind::scalar, mark, anchor, text);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         Style /*style*/) override {
        add(Kind::list, mark, anchor);
    }
    void OnSequenceEnd() override { add(Kind::list_end); }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    Style /*style*/) override {
        add(Kind::map, mark, anchor);
    }
    void OnMapEnd() override { add(Kind::map_end); }

private:
    void add(Kind kind, const YAML::Mark& mark = {}, YAML::anchor_t anchor = 0, const std::string& text = "") {
        append_plain(bytes,
                     Event{kind, mark, static_cast<std::uint32_t>(anchor), static_cast<std::uint32_t>(text.size())});
        bytes += text;
    }
};

void replay(std::string_view bytes, YAML::EventHandler& handler) {
    constexpr auto style = YAML::EmitterStyle::Default;
    const std::string tag;
    std::string text;
    while (!bytes.empty()) {
        const auto event = take_plain<Event>(bytes);
        text = bytes.substr(0, event.text_size);
        bytes.remove_prefix(text.size());
        switch (event.kind) {
            case Event::Kind::document: handler.OnDocumentStart(event.mark); break;
            case Event::Kind::document_end: handler.OnDocumentEnd(); break;
            case Event::Kind::null: handler.OnNull(event.mark, event.anchor); break;
            case Event::Kind::alias: handler.OnAlias(event.mark, event.anchor); break;
            case Event::Kind::scalar: handler.OnScalar(event.mark, tag, event.anchor, text); break;
            case Event::Kind::list: handler.OnSequenceStart(event.mark, tag, event.anchor, style); break;
            case Event::Kind::list_end: handler.OnSequenceEnd(); break;
            case Event::Kind::map: handler.OnMapStart(event.mark, tag, event.anchor, style); break;
            case Event::Kind::map_end: handler.OnMapEnd(); break;
        }
    }
}

}  // namespace

std::string record_events(const std::string& text) {
    Recorder recorder;
    send_events(text, recorder);
    std::string record;
    append_plain(record, RecordHead{text.size(), stable_hash(text), recorder.bytes.size()});
    return record + recorder.bytes;
}

void use_recorded_events(std::string_view records) { recorded = records; }

void send_events(const std::string& text, YAML::EventHandler& handler) {
    for (std::string_view rest = recorded; rest.size() >= sizeof(RecordHead);) {
        const auto head = take_plain<RecordHead>(rest);
        const auto bytes = static_cast<std::size_t>(head.bytes);
        if (head.text_size == text.size() && head.text_hash == stable_hash(text))
            return replay(rest.substr(0, bytes), handler);
        rest.remove_prefix(bytes);
    }
    std::istringstream stream{text};
    YAML::Parser parser{stream};
    while (parser.HandleNextDocument(handler)) {
    }
}

}  // namespace soctwin::yaml
