bool oldest_sorts(int n);
bool current_sorts(int n);

int main() {
  const int one_tile = 100;
  const int many_tiles = 1'000'000;
  const bool ok =
      oldest_sorts(one_tile) && current_sorts(one_tile) && oldest_sorts(many_tiles) && current_sorts(many_tiles);
  return ok ? 0 : 1;
}
