#include "common/store/table_file.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/files/output_file.hpp"
#include "common/store/hdf5_output.hpp"
#include "common/store/text_output.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture_rows.hpp"

namespace soctwin {
namespace {

using namespace hdf5;

[[noreturn]] void fail_to_write(const std::filesystem::path& path, std::string_view reason) {
    throw RunError{fmt::format("cannot write {}: {}", quote(path.string()), reason)};
}

class CsvTable final : public TableFile {
public:
    CsvTable(const std::filesystem::path& path, const std::vector<TableColumn>& columns) : file_{path} {
        std::vector<TableCell> names(columns.size());
        for (std::size_t i = 0; i < names.size(); ++i) names[i].text = columns[i].name;
        add_row(names);
    }

    void add_row(const std::vector<TableCell>& cells) override {
        std::string row;
        for (const TableCell& cell : cells) {
            if (!cell.text.empty()) {
                row += capture_cell(cell.text);
            } else if (!std::isnan(cell.number)) {
                row += fmt::to_string(cell.number);
            }
            row += &cell == &cells.back() ? '\n' : ',';
        }
        file_.add(row);
    }

    void commit() override { file_.commit(); }

private:
    TextOutput file_;
};

/// One dataset per column, under /points.
class Hdf5Table final : public TableFile {
public:
    Hdf5Table(const std::filesystem::path& path, const std::vector<TableColumn>& columns,
              const std::map<std::string, std::string>& attributes)
        : path_{path}, output_{path}, columns_{columns} {
        prepare_library();
        for (const TableColumn& column : columns) datasets_.emplace_back(column.name, column.unit);
        attempt([&] {
            file_ = create_file(output_.draft());
            for (const auto& [name, text] : attributes) put_text(file_, name, text);
            group_ = create_group(file_, "points");
        });
    }

    void add_row(const std::vector<TableCell>& cells) override {
        held_.push_back(cells);
        if (held_.size() == chunk_rows) attempt([&] { flush(); });
    }

    void commit() override {
        attempt([&] {
            flush();
            for (GrowingDataset& dataset : datasets_) dataset.close();
            group_.close();
            file_.close();
        });
        output_.commit();
    }

private:
    template <typename Step>
    void attempt(const Step& step) const {
        try {
            step();
        } catch (const Failure& failure) {
            fail_to_write(path_, failure.what());
        }
    }

    void flush() {
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            std::vector<double> numbers;
            std::vector<const char*> texts;
            for (const std::vector<TableCell>& row : held_) {
                numbers.push_back(row[column].number);
                texts.push_back(row[column].text.c_str());
            }
            if (columns_[column].is_text) {
                datasets_[column].append(group_, text_type().id(), texts.data(), texts.size());
            } else {
                datasets_[column].append(group_, H5T_NATIVE_DOUBLE, numbers.data(), numbers.size());
            }
        }
        held_.clear();
    }

    std::filesystem::path path_;
    OutputFile output_;
    std::vector<TableColumn> columns_;
    Handle file_;
    Handle group_;
    std::vector<GrowingDataset> datasets_;
    std::vector<std::vector<TableCell>> held_;
};

bool names_csv(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".h5" || extension == ".hdf5" || extension == ".hdf") return false;
    if (extension == ".csv") return true;
    throw InputError{Place{printable(path.string())},
                     "a table is written as CSV or HDF5; name it like out.csv or out.h5"};
}

}  // namespace

void check_table_path(const std::filesystem::path& path) { names_csv(path); }

std::unique_ptr<TableFile> create_table_file(const std::filesystem::path& path, const std::vector<TableColumn>& columns,
                                             const std::map<std::string, std::string>& attributes) {
    if (names_csv(path)) return std::make_unique<CsvTable>(path, columns);
    return std::make_unique<Hdf5Table>(path, columns, attributes);
}

}  // namespace soctwin
