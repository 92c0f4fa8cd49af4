#include "api/calibration/twin_request.hpp"

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/readers.hpp"
#include "sim/scenario/idle_settings.hpp"

namespace soctwin::api {
namespace {

/// An ambient that the caller gave, in either way, is used in place of the log's own.
std::optional<Celsius> given_ambient(const TwinRequest& request, const yaml::Node& platform) {
    const yaml::Node* set = yaml::find_path(platform, "environment.ambient");
    if (set == nullptr || set->kind != yaml::Node::Kind::scalar || !set->place.is_typed()) return request.ambient;
    if (request.ambient) throw InputError{set->place, "this conflicts with --ambient; keep one"};
    return yaml::Value{*set}.quantity<Celsius>(plausible_temperature);
}

}  // namespace

Twin load_twin(const TwinRequest& request) {
    Twin twin;
    twin.platform = request.platform;
    const Place place{printable("--platform " + request.platform)};
    twin.document = with_platform_settings(load_platform_document(request.platform, place), request.overrides);
    refuse_idle_platform_settings(twin.document);
    twin.options.drive = request.drive;
    twin.options.ambient = given_ambient(request, twin.document);
    twin.options.requested_when_busy = request.requested_when_busy;
    twin.options.activity = request.activity;
    return twin;
}

}  // namespace soctwin::api
