#include "emulator/state_file.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "support/binary.hpp"
#include "support/compression.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace tricycle {
namespace {

using Json = nlohmann::json;

constexpr std::string_view signature = "TRISTATE";
constexpr u32 format_version = 1;

/// The document is flat: a field's key is its path, as in "machine.cpu.pc".
class PathVisitor : public StateVisitor {
 protected:
  [[nodiscard]] std::string key(std::string_view name) const {
    return (prefixes_.empty() ? "" : prefixes_.back()) + std::string(name);
  }

 private:
  void enter(std::string_view name) override { prefixes_.push_back(key(name) + "."); }
  void leave() override { prefixes_.pop_back(); }

  std::vector<std::string> prefixes_;
};

class Writer final : public PathVisitor {
 public:
  explicit Writer(Json& document) : document_(document) {}

  void memory(std::string_view name, std::span<u8> bytes) override {
    document_[key(name)] = Json::binary(Bytes(bytes.begin(), bytes.end()));
  }

  void buffer(std::string_view name, Bytes& bytes) override { memory(name, bytes); }

 private:
  void number(std::string_view name, i64& value, Range /*valid*/) override {
    document_[key(name)] = value;
  }

  Json& document_;
};

/// A CBOR item that has no items in it, or the head of a map. Other kinds are refused.
struct Item {
  enum class Kind { positive, negative, bytes, text, array, map };

  explicit Item(ByteReader& in) {
    constexpr int in_next_byte = 24;
    const u8 head = in.byte();
    const int low_bits = head % 32;
    kind = static_cast<Kind>(head / 32);
    if (kind == Kind::array || kind > Kind::map || low_bits > in_next_byte + 3) {
      throw bad_input("byte {} starts no field", in.offset() - 1);
    }
    if (low_bits < in_next_byte) {
      number = low_bits;
    } else {
      for (const u8 byte : in.take(1U << (low_bits - in_next_byte))) number = number << 8 | byte;
    }
    if (kind == Kind::negative) number = ~number;
    if (kind == Kind::bytes || kind == Kind::text) content = in.take(number);
  }

  Kind kind;
  u64 number = 0;
  ByteView content;
};

using Document = std::map<std::string, Item>;

// The library's reader recurses without a limit, so a few kilobytes could overflow the stack.
Document read_document(ByteView cbor) {
  ByteReader in(cbor);
  const Item head(in);
  if (head.kind != Item::Kind::map) throw bad_input("it holds no list of fields");
  Document document;
  for (u64 count = 0; count < head.number; ++count) {
    const Item key(in);
    const Item value(in);
    if (key.kind != Item::Kind::text || value.kind == Item::Kind::map) {
      throw bad_input("field {} is not a name and a value", count + 1);
    }
    document.insert_or_assign({key.content.begin(), key.content.end()}, value);
  }
  if (!in.at_end()) throw bad_input("there is more after its last field");
  return document;
}

class Reader final : public PathVisitor {
 public:
  explicit Reader(const Document& document) : document_(document) {}

  void memory(std::string_view name, std::span<u8> bytes) override {
    Bytes stored(bytes.begin(), bytes.end());
    buffer(name, stored);
    if (stored.size() != bytes.size()) throw invalid(name);
    std::copy(stored.begin(), stored.end(), bytes.begin());
  }

  void buffer(std::string_view name, Bytes& bytes) override {
    const auto field = document_.find(key(name));
    if (field == document_.end()) return;
    const Item& item = field->second;
    if (item.kind != Item::Kind::bytes) throw invalid(name);
    bytes.assign(item.content.begin(), item.content.end());
  }

 private:
  void number(std::string_view name, i64& value, Range valid) override {
    const auto field = document_.find(key(name));
    if (field == document_.end()) return;
    if (field->second.kind > Item::Kind::negative) throw invalid(name);
    value = static_cast<i64>(field->second.number);
    if (value < valid.lowest || value > valid.highest) throw invalid(name);
  }

  [[nodiscard]] Error invalid(std::string_view name) const {
    return bad_input("damaged: the field {} has an impossible value", key(name));
  }

  const Document& document_;
};

}  // namespace

bool is_state_file(ByteView file) { return starts_with(file, signature); }

Bytes write_state(const FieldList& fields) {
  Json document = Json::object();
  Writer writer(document);
  fields(writer);
  Bytes file;
  append(file, signature);
  append_le(file, format_version, 4);
  append(file, deflated(Json::to_cbor(document)));
  return file;
}

void read_state(ByteView file, const FieldList& fields) {
  if (!is_state_file(file)) throw bad_input("not a saved state: no signature at offset 0");
  ByteReader in(file);
  in.take(signature.size());
  if (const u32 version = in.le32(); version > format_version) {
    throw bad_input("it is in format {}, from a newer Tricycle; this one reads up to format {}",
                    version, format_version);
  }
  const Bytes cbor = at_place("offset 12", [&] { return inflated(in.rest(), 2 * max_file_size); });
  const Document document = at_place("damaged: offset 12", [&] { return read_document(cbor); });
  Reader reader(document);
  fields(reader);
}

}  // namespace tricycle
