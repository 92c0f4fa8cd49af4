#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace soctwin::test {

/// Checks a RapidCheck property with a fixed seed, so that a failure repeats.
template <typename Property>
void check_property(Property property, int cases = 100) {
    rc::detail::TestParams settings;
    settings.seed = 5422;
    settings.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, settings);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

/// Uniform from `least` to `most`, both included, from the first case on.
inline int pick(int least, int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)); }

}  // namespace soctwin::test
