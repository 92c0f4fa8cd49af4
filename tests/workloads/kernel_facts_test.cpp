#include "workloads/description/kernel_facts.hpp"

#include <gtest/gtest.h>

namespace soctwin::test {
namespace {

TEST(KernelFacts, AtomicsAreFoundThroughHelpersAndMacros) {
    const std::string source = R"(
        #define BUMP(p) atom_inc(p)
        void add(__global int* sum) { atomic_add(sum, 1); }
        __kernel void through_helper(__global int* x) { add(x); }
        __kernel void through_macro(__global int* x) { BUMP(x); }
        __kernel void in_group(__global int* x) { __local int bins[4]; atomic_inc(&bins[x[0]]); }
        __kernel void in_comment(__global int* x) { /* atomic_inc(x) */ x[0] = 1; })";
    EXPECT_EQ(inspect_kernel(source, "through_helper").global_atomic, "atomic_add");
    EXPECT_EQ(inspect_kernel(source, "through_macro").global_atomic, "atom_inc");
    EXPECT_EQ(inspect_kernel(source, "in_group").global_atomic, "");
    EXPECT_EQ(inspect_kernel(source, "in_comment").global_atomic, "");
    EXPECT_TRUE(inspect_kernel(source, "in_group").depends_on_group_size);
    EXPECT_FALSE(inspect_kernel(source, "in_comment").depends_on_group_size);
}

TEST(KernelFacts, OnlyAPointerToConstIsReadOnly) {
    const auto parameters = inspect_kernel(
                                "kernel __attribute__((reqd_work_group_size(1, 1, 1)))\n"
                                "void k(const global float* a, global float* const b, constant unsigned int* c) {}",
                                "k")
                                .parameters.value();
    ASSERT_EQ(parameters.size(), 3);
    EXPECT_TRUE(parameters[0].is_read_only);
    EXPECT_FALSE(parameters[1].is_read_only);
    EXPECT_TRUE(parameters[2].is_read_only);
    EXPECT_EQ(parameters[2].type, "uint");
}

TEST(KernelFacts, AKernelThatAMacroHidesHasTheWholeSourcesFacts) {
    const KernelFacts facts = inspect_kernel(
        "#define MAKE(n) __kernel void n##_sum(__global int* x) { atomic_add(x, get_num_groups(0)); }\nMAKE(a)",
        "a_sum");
    EXPECT_EQ(facts.global_atomic, "atomic_add");
    EXPECT_TRUE(facts.asks_range_size);
    EXPECT_FALSE(facts.parameters);
}

}  // namespace
}  // namespace soctwin::test
