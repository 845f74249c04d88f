// Prints the ten most frequent words of a text, and checks the answer. Usage: frequent_words [FILE]
// A word is a run of letters and digits. Every byte beyond ASCII counts as a letter, and A to Z count as a to z.
#include <ramjet/device_vector.h>
#include <ramjet/group.h>
#include <ramjet/host_vector.h>
#include <ramjet/ranges.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <string>
#include <system_error>

#include "example.h"

using ramjet::device_vector;
using ramjet::string_view;
using ranking = std::vector<std::pair<std::string, int64_t>>;

constexpr std::size_t shown = 10;

struct lower_case {
  HOST_DEVICE char operator()(char c) const { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
};

HOST_DEVICE bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c & 0x80) != 0; }

// The word that starts at a position, or an empty string if none does.
struct word_at {
  string_view text;

  HOST_DEVICE string_view operator()(std::size_t start) const {
    if (start > 0 && is_letter(text[start - 1])) return {};
    std::size_t end = start;
    while (end < text.size() && is_letter(text[end])) ++end;
    return text.substr(start, end - start);
  }
};

struct is_word {
  HOST_DEVICE bool operator()(string_view word) const { return !word.empty(); }
};

ranking most_frequent(const std::string& contents) {
  namespace views = ramjet::views;
  device_vector<char> text(contents.begin(), contents.end());
  ramjet::transform(text.begin(), text.end(), text.begin(), lower_case{});

  // The words stay where they are in the text: only views of them are listed and grouped.
  const word_at word{{ramjet::raw_pointer_cast(text.data()), text.size()}};
  const auto words = ramjet::ranges::to<device_vector<string_view>>(views::iota(std::size_t{0}, text.size()) |
                                                                    views::transform(word) | views::filter(is_word{}));
  device_vector<string_view> kinds(words.size());
  device_vector<int64_t> counts(words.size());
  const auto counts_end = ramjet::group_count(words.begin(), words.end(), kinds.begin(), counts.begin()).second;

  // The kinds ascend and the sort is stable, so words with one count are in alphabetical order.
  device_vector<int64_t> order(counts_end - counts.begin());
  ramjet::argsort(counts.begin(), counts_end, order.begin(), ramjet::greater<>{});
  order.resize(std::min(order.size(), shown));

  device_vector<char> chars;
  device_vector<int64_t> offsets;
  ramjet::gather_strings(order.begin(), order.end(), kinds.begin(), chars, offsets);
  const ramjet::host_vector<char> host_chars = chars;
  const ramjet::host_vector<int64_t> host_offsets = offsets;
  const auto best = ramjet::make_string_iterator(host_chars.begin(), host_offsets.begin());
  ranking found;
  for (std::size_t i = 0; i < order.size(); ++i) found.emplace_back(std::string(best[i]), counts[order[i]]);
  return found;
}

ranking by_plain_loop(const std::string& contents) {
  std::map<std::string, int64_t> counts;
  std::string word;
  for (const char c : contents + ' ') {
    if (is_letter(lower_case{}(c))) {
      word += lower_case{}(c);
    } else if (!word.empty()) {
      ++counts[std::exchange(word, {})];
    }
  }
  ranking all(counts.begin(), counts.end());
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  all.resize(std::min(all.size(), shown));
  return all;
}

std::string read_text(const char* path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category());
  std::string contents(std::istreambuf_iterator<char>(file), {});
  if (contents.starts_with("\xff\xfe") || contents.starts_with("\xfe\xff") || contents.find('\0') != contents.npos)
    throw std::runtime_error("this is UTF-16 or no text at all. Save it as UTF-8.");
  if (contents.starts_with("\xef\xbb\xbf")) contents.erase(0, 3);  // a byte order mark
  for (std::size_t at = 0; (at = contents.find("\xc2\xa0", at)) != contents.npos;)
    contents.replace(at, 2, "  ");  // no-break spaces
  return contents;
}

std::string made_up_text() {
  std::string contents;
  for (const int draw : random_numbers(200'000, 12)) contents += "\n ,EeTtaoins"[draw];
  return contents;
}

int main(int argc, char** argv) {
  if (argc > 2) {
    std::cerr << "usage: frequent_words [FILE]\n";
    return 2;
  }
  try {
    const std::string contents = argc == 2 ? read_text(argv[1]) : made_up_text();
    const ranking found = most_frequent(contents);
    for (const auto& [word, count] : found) std::cout << count << ' ' << word << '\n';
    if (found.empty()) std::cout << "The text has no words.\n";
    return verdict(found == by_plain_loop(contents));
  } catch (const std::exception& error) {
    std::cerr << "frequent_words: " << (argc == 2 ? argv[1] : "made-up text") << ": " << error.what() << '\n';
    return 1;
  }
}
