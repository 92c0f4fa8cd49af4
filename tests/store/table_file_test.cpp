#include "common/store/table_file.hpp"

#include <hdf5.h>

#include "tests/support/support.hpp"

namespace soctwin::test {
namespace {

TEST(TableFile, TheLibraryReadsBackEveryRowOfAnHdf5Table) {
    for (const std::size_t rows : {3U, 4096U, 9000U}) {
        const Scratch scratch;
        const auto table =
            create_table_file(scratch.path("t.h5"), {{"frequency.big", false, "MHz"}, {"status", true}}, {});
        for (std::size_t row = 0; row < rows; ++row)
            table->add_row({{static_cast<double>(row)}, {NAN, std::to_string(row)}});
        EXPECT_FALSE(std::filesystem::exists(scratch.path("t.h5")));
        table->commit();

        const hid_t file = H5Fopen(scratch.path("t.h5").c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
        const hid_t numbers = H5Dopen2(file, "/points/frequency.big", H5P_DEFAULT);
        const hid_t texts = H5Dopen2(file, "/points/status", H5P_DEFAULT);
        const hid_t type = H5Dget_type(texts);
        const hid_t space = H5Dget_space(texts);
        ASSERT_EQ(H5Sget_simple_extent_npoints(space), static_cast<hssize_t>(rows));
        std::vector<double> read_numbers(rows);
        std::vector<char*> read_texts(rows);
        ASSERT_GE(H5Dread(numbers, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, read_numbers.data()), 0);
        ASSERT_GE(H5Dread(texts, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, read_texts.data()), 0);
        for (std::size_t row = 0; row < rows; ++row) {
            ASSERT_EQ(read_numbers[row], static_cast<double>(row));
            ASSERT_EQ(read_texts[row], std::to_string(row));
            H5free_memory(read_texts[row]);
        }
        for (const hid_t open : {space, type, texts, numbers, file}) H5Idec_ref(open);
    }
}

}  // namespace
}  // namespace soctwin::test
