name: GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  id-token: write
  pages: write

concurrency:
  group: pages

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/madang
            target
          key: build-${{ hashFiles('Cargo.lock', 'tools/setup.sh') }}
          restore-keys: build-
      - run: sudo apt-get update && sudo apt-get install --yes clang llvm
      - run: ./run build
        env:
          MADANG_PROXY: ${{ vars.MADANG_PROXY }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v4
