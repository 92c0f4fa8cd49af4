#include "workloads/polybench/reference_kernels.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace soctwin {
namespace {

using Operands = ReferenceOperands;
using Sums = std::vector<double>;

/// A x
Sums times_vector(const float* a, const float* x, std::size_t n) {
    Sums sums(n);
    for (std::size_t i = 0; i < n; ++i) sums[i] = std::inner_product(x, x + n, a + i * n, 0.0);
    return sums;
}

/// A' x, which is also the row x' A. `padding` elements follow each row of A.
Sums transpose_times_vector(const float* a, const float* x, std::size_t n, std::size_t padding = 0) {
    Sums sums(n);
    for (std::size_t k = 0; k < n; ++k) {
        for (std::size_t j = 0; j < n; ++j) sums[j] += double{x[k]} * a[k * (n + padding) + j];
    }
    return sums;
}

/// y = alpha sums + beta y
void update(float* y, const Sums& sums, double alpha = 1, double beta = 0) {
    for (std::size_t i = 0; i < sums.size(); ++i) y[i] = static_cast<float>(alpha * sums[i] + beta * y[i]);
}

void multiply(const Operands& o, double alpha, double beta) {
    for (std::size_t row = 0; row < o.n * o.n; row += o.n) {
        update(o.arrays[2] + row, transpose_times_vector(o.arrays[1], o.arrays[0] + row, o.n), alpha, beta);
    }
}

/// C = alpha A B' + beta C
void rank_update(const float* a, const float* b, float* c, std::size_t n, double alpha, double beta) {
    for (std::size_t row = 0; row < n * n; row += n) update(c + row, times_vector(b, a + row, n), alpha, beta);
}

void product(const Operands& o) { multiply(o, 1, 0); }
void gemm(const Operands& o) { multiply(o, o.scalars[0], o.scalars[1]); }
void syrk(const Operands& o) { rank_update(o.arrays[0], o.arrays[0], o.arrays[1], o.n, o.scalars[0], o.scalars[1]); }

void syr2k(const Operands& o) {
    rank_update(o.arrays[0], o.arrays[1], o.arrays[2], o.n, o.scalars[0], o.scalars[1]);
    rank_update(o.arrays[1], o.arrays[0], o.arrays[2], o.n, o.scalars[0], 1);
}

template <int Kept>
void by_rows(const Operands& o) {
    update(o.arrays[2], times_vector(o.arrays[0], o.arrays[1], o.n), 1, Kept);
}

template <int Kept>
void by_columns(const Operands& o) {
    update(o.arrays[2], transpose_times_vector(o.arrays[0], o.arrays[1], o.n), 1, Kept);
}

void gesummv(const Operands& o) {
    update(o.arrays[3], times_vector(o.arrays[0], o.arrays[2], o.n), o.scalars[0], 0);
    update(o.arrays[3], times_vector(o.arrays[1], o.arrays[2], o.n), o.scalars[1], 1);
    update(o.arrays[4], times_vector(o.arrays[0], o.arrays[2], o.n));
}

void conv2d(const Operands& o) {
    for (std::size_t i = 1; i + 1 < o.n; ++i) {
        for (std::size_t j = 1; j + 1 < o.n; ++j) {
            double sum = 0;
            for (std::size_t term = 0; term < 9; ++term) {
                const double weight = (term % 2 == 0 ? 0.1 : -0.1) * static_cast<double>(term + 1);
                sum += weight * o.arrays[0][(i + term / 3 - 1) * o.n + j + term % 3 - 1];
            }
            o.arrays[1][i * o.n + j] = static_cast<float>(sum);
        }
    }
}

void conv3d(const Operands& o) {
    const std::size_t n = o.n;
    const auto is_inside = [n](std::size_t index) { return index % n > 0 && index % n + 1 < n; };
    for (std::size_t at = 0; at < n * n * n; ++at) {
        if (!is_inside(at) || !is_inside(at / n) || !is_inside(at / n / n)) continue;
        double sum = 0;
        double weight = 0.05;
        for (const std::size_t centre : {at - n * n, at, at + n * n}) {
            double sign = -1;
            for (const std::size_t point : {centre - n, centre - 1, centre, centre + 1, centre + n}) {
                sign = -sign;
                weight += 0.1;
                sum += sign * weight * o.arrays[0][point];
            }
        }
        o.arrays[1][at] = static_cast<float>(sum);
    }
}

/// Row i, column j of a table whose rows lie n + 1 apart.
float& cell(float* table, std::size_t n, std::size_t i, std::size_t j) { return table[i * (n + 1) + j]; }

void column_means(const Operands& o) {
    const std::vector<float> ones(o.n, 1);
    update(o.arrays[1], transpose_times_vector(o.arrays[0], ones.data(), o.n, 1), 1 / static_cast<double>(o.n));
}

void column_deviations(const Operands& o) {
    Sums sums(o.n);
    for (std::size_t at = 0; at < o.n * o.n; ++at)
        sums[at % o.n] += std::pow(cell(o.arrays[0], o.n, at / o.n, at % o.n) - o.arrays[1][at % o.n], 2);
    for (double& sum : sums) sum = sum > 0 ? std::sqrt(sum / static_cast<double>(o.n)) : 1;
    update(o.arrays[2], sums);
}

void centre(const Operands& o) {
    for (std::size_t at = 0; at < o.n * o.n; ++at) cell(o.arrays[1], o.n, at / o.n, at % o.n) -= o.arrays[0][at % o.n];
}

void normalise(const Operands& o) {
    const auto root = static_cast<float>(std::sqrt(o.n));
    for (std::size_t at = 0; at < o.n * o.n; ++at) {
        float& value = cell(o.arrays[2], o.n, at / o.n, at % o.n);
        value = (value - o.arrays[0][at % o.n]) / (root * o.arrays[1][at % o.n]);
    }
}

/// D' D. For normalised data its diagonal is 1.
void column_products(const Operands& o) {
    std::vector<float> column(o.n);
    for (std::size_t j = 0; j < o.n; ++j) {
        for (std::size_t i = 0; i < o.n; ++i) column[i] = cell(o.arrays[0], o.n, i, j);
        update(&cell(o.arrays[1], o.n, j, 0), transpose_times_vector(o.arrays[0], column.data(), o.n, 1));
    }
}

}  // namespace

const ReferenceKernel* reference_kernel(std::string_view name) {
    static const std::map<std::string_view, ReferenceKernel> kernels{
        {"conv2d", {conv2d, "22"}},
        {"conv3d", {conv3d, "33"}},
        {"mm2_first", {product, "222"}},
        {"mm2_second", {product, "222"}},
        {"mm3_first", {product, "222"}},
        {"mm3_second", {product, "222"}},
        {"mm3_third", {product, "222"}},
        {"atax_rows", {by_rows<0>, "211"}},
        {"atax_columns", {by_columns<0>, "211"}},
        {"bicg_rows", {by_rows<0>, "211"}},
        {"bicg_columns", {by_columns<0>, "211"}},
        {"mvt_rows", {by_rows<1>, "211"}},
        {"mvt_columns", {by_columns<1>, "211"}},
        {"gemm", {gemm, "ss222"}},
        {"gesummv", {gesummv, "ss22111"}},
        {"syrk", {syrk, "ss22"}},
        {"syr2k", {syr2k, "ss222"}},
        {"corr_mean", {column_means, "t1"}},
        {"corr_deviation", {column_deviations, "t11"}},
        {"corr_normalise", {normalise, "11t"}},
        {"corr_products", {column_products, "tt"}},
        {"covar_mean", {column_means, "t1"}},
        {"covar_centre", {centre, "1t"}},
        {"covar_products", {column_products, "tt"}},
    };
    const auto found = kernels.find(name);
    return found == kernels.end() ? nullptr : &found->second;
}

}  // namespace soctwin
