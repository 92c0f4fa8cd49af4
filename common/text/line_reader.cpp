#include "common/text/line_reader.hpp"

#include <algorithm>

#include "common/text/utf8.hpp"

namespace soctwin {

bool LineReader::next() {
    while (next_verbatim()) {
        text_ = without_byte_order_marks(text_);
        if (std::any_of(text_.begin(), text_.end(), [](char letter) { return letter != ' ' && letter != '\t'; }))
            return true;
    }
    return false;
}

bool LineReader::next_verbatim() {
    if (rest_.empty()) return false;
    if (before_line_feed_ == 0) before_line_feed_ = std::min(rest_.find('\n'), rest_.size());
    text_ = rest_.substr(0, before_line_feed_);
    text_ = text_.substr(0, text_.find('\r'));
    has_line_end_ = text_.size() < rest_.size();
    const std::size_t taken = text_.size() + (text_.size() + 1 == before_line_feed_ ? 2 : 1);
    before_line_feed_ -= std::min(taken, before_line_feed_);
    rest_.remove_prefix(std::min(taken, rest_.size()));
    ++line_;
    return true;
}

}  // namespace soctwin
