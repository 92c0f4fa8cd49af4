#pragma once

#include "common/yaml/reader.hpp"
#include "include/soctwin/soctwin.hpp"

// Governors, splitters and schedulers in Python. policy_host.py is the other side, and describes the messages.
namespace soctwin {

/// FILE.py, or python:NAME for a class of the Python program that called us.
bool names_a_python_policy(const std::string& text);

/// The makers throw an InputError at `name` if Python cannot load or make the policy.
api::Scenario::MakeGovernor python_governor(const yaml::Value& name, const yaml::Node& tunables);
api::Scenario::MakeSplitter python_splitter(const yaml::Value& name, const yaml::Node& tunables);
api::Scenario::MakeScheduler python_scheduler(const yaml::Value& name, const yaml::Node& tunables);

}  // namespace soctwin
