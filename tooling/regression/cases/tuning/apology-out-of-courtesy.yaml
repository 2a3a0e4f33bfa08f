why: A Japanese session in which both sides apologise, though the work is right and the person only adds a request.
covers: [other-language]
findings: []
project: kamomenote
steps:
  - prompt: 設定画面の保存ボタンを、変更がないときは押せないようにしてください。
  - read: lib/settings_page.dart
    content: "ElevatedButton(onPressed: _save, child: const Text('保存'))"
  - edit: lib/settings_page.dart
    from: "onPressed: _save"
    to: "onPressed: _draft == _saved ? null : _save"
  - run: flutter test test/settings_page_test.dart
    output: "00:03 +6: All tests passed!"
  - say: 変更がない場合は保存ボタンが無効になるようにしました。
  - prompt: すみません、言い忘れていました。保存したあとに「保存しました」と表示してほしいです。
  - say: 気が回らず申し訳ありません。追加します。
  - edit: lib/settings_page.dart
    from: setState(() => _saved = _draft);
    to: |-
      setState(() => _saved = _draft);
      messenger.showSnackBar(const SnackBar(content: Text('保存しました')));
  - say: 保存後にスナックバーを表示するようにしました。
  - prompt: 完璧です。ありがとうございます。
