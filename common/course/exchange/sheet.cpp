#include "course/exchange/sheet.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "course/exchange/encoding.hpp"
#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::exchange {

namespace {

constexpr std::size_t sheet_limit = std::size_t{16} << 20;
constexpr std::size_t cell_limit = 5'000'000;
constexpr std::size_t header_within = 50;

std::string title_key(const std::string& title) {
    std::string key = fold(title);
    std::erase_if(key, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; });
    return key;
}

bool starts_formula(std::string_view text) {
    text = os::trim(text);
    return !text.empty() && std::string_view("=+-@").find(text.front()) != std::string_view::npos;
}

bool is_blank(const std::string& cell) { return tidy(cell).empty(); }

std::string read_as_utf8(const std::filesystem::path& file, Sheet& sheet) {
    const std::string bytes = os::read_file(file, sheet_limit);
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw std::runtime_error(sheet.name + " is a workbook. Save it as CSV (UTF-8), and give that file.");
    std::string text = os::decode_text(bytes);
    if (text.find('\0') != std::string::npos)
        throw std::runtime_error(sheet.name + " is not text. Save it as CSV (UTF-8), and give that file.");
    if (is_utf8(text)) return text;

    const char* chosen = std::getenv("KERNELAB_ENCODING");
    if (chosen != nullptr && *chosen != '\0') return recode(text, chosen);
    const std::string guess = looks_cyrillic(text) ? "windows-1251" : "windows-1252";
    sheet.note = sheet.name + " is not UTF-8, and was read as " + guess +
                 ". If names look wrong, save it as CSV (UTF-8), or set KERNELAB_ENCODING.";
    return recode(text, guess);
}

struct Layout {
    char separator = ',';
    std::size_t header = 0;
    std::size_t titles_known = 0;
    std::size_t width = 0;
};

Layout find_layout(const std::string& text, const Titles& known) {
    Titles keys;
    for (const std::string& title : known) keys.push_back(title_key(title));
    const auto is_known = [&](const std::string& cell) {
        return cell.size() < 100 && std::ranges::count(keys, title_key(cell)) > 0;
    };
    Layout best;
    for (const char separator : {',', ';', '\t', '|'}) {
        const std::vector<Cells> rows = parse_csv(text.substr(0, 1 << 18), separator).rows;
        for (std::size_t i = 0; i < std::min(rows.size(), header_within); ++i) {
            const auto count = static_cast<std::size_t>(std::ranges::count_if(rows[i], is_known));
            const bool wider = count == best.titles_known && i == best.header && rows[i].size() > best.width;
            if (count > best.titles_known || wider) best = {separator, i, count, rows[i].size()};
        }
    }
    return best;
}

}  // namespace

std::string Row::text(std::optional<std::size_t> column) const {
    const std::string cell = column ? tidy(cells.at(*column)) : "";
    if (cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"'))  // how exports keep leading zeros
        return cell.substr(2, cell.size() - 3);
    return cell.starts_with('\'') && starts_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

std::optional<std::size_t> Sheet::column(const Titles& titles) const {
    for (const std::string& title : titles) {
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < header.size(); ++i) {
            if (title_key(header[i]) != title_key(title)) continue;
            if (found) throw std::runtime_error(name + " has two columns '" + title + "'. Rename one.");
            found = i;
        }
        if (found) return found;
    }
    return std::nullopt;
}

Sheet read_sheet(const std::filesystem::path& file, const Titles& known) {
    Sheet sheet = {.name = file.string()};
    const std::string text = read_as_utf8(file, sheet);
    const Layout layout = find_layout(text, known);
    if (layout.titles_known == 0) {
        throw std::runtime_error(sheet.name + " has no header in its first " + std::to_string(header_within) +
                                 " rows. Add one, with titles such as: " + os::join(known, ", ") + ".");
    }
    Csv parsed = parse_csv(text, layout.separator);
    if (parsed.trouble == Csv::Trouble::too_large || parsed.rows.size() * layout.width > cell_limit) {
        throw std::runtime_error(sheet.name + " is past the limit of " + std::to_string(row_limit) +
                                 " rows, " + std::to_string(column_limit) + " columns or " +
                                 std::to_string(cell_limit) + " cells.");
    }
    if (parsed.trouble == Csv::Trouble::open_quote) {
        throw std::runtime_error(sheet.name + ", row " + std::to_string(parsed.rows.size()) +
                                 ": a quotation mark is never closed.");
    }

    sheet.separator = layout.separator;
    sheet.header = parsed.rows[layout.header];
    for (std::size_t i = layout.header + 1; i < parsed.rows.size(); ++i) {
        Row row = {static_cast<int>(i + 1), std::move(parsed.rows[i])};
        if (std::ranges::all_of(row.cells, is_blank) || row.cells == sheet.header) continue;
        while (row.cells.size() > sheet.header.size() && is_blank(row.cells.back())) row.cells.pop_back();
        if (row.cells.size() > sheet.header.size()) {
            throw std::runtime_error(sheet.place(row) +
                                     " has more cells than the header. A cell that holds '" +
                                     sheet.separator + "' needs quotation marks around it.");
        }
        row.cells.resize(sheet.header.size());
        sheet.rows.push_back(std::move(row));
    }
    return sheet;
}

std::optional<double> read_number(const std::string& text, const std::string& place) {
    const std::string typed = os::replace_all(tidy(text), "\u2212", "-");
    if (typed.empty()) return std::nullopt;
    const std::string plain = os::replace_all(typed.substr(typed.starts_with('+') ? 1 : 0), ",", ".");

    double number = 0;
    const auto [stop, error] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
    if (error != std::errc() || stop != plain.data() + plain.size() || !(std::abs(number) < 1e9))
        throw std::runtime_error(place + ": '" + typed + "' is not a number, such as 7 or 7.5.");
    if (typed.size() > 4 && typed[typed.size() - 4] == ',' && std::abs(number) >= 1) {
        throw std::runtime_error(place + ": the comma of '" + typed +
                                 "' may mark decimals or thousands. Write two decimals at most.");
    }
    return number;
}

std::string write_number(double number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.15g", std::round(number * 100) / 100 + 0.0);  // + 0 turns -0 to 0
    return digits;
}

std::string as_text(const std::string& text) { return starts_formula(text) ? "'" + text : text; }

}  // namespace kernelab::exchange
