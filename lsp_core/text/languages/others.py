"""The commonest words of languages that have no tagger, so that a text in one is named and not mistaken for ours."""

from lsp_core.text.languages.base import words

OTHER_LANGUAGES = {
    "Catalan": words("de la que el i a en les els del un una per amb no es és al dels més com però aquest són ha seva"),
    "Czech": words("a se na je že v z do to ve pro jako ale by jsou jeho které který také nebo při od po"),
    "Danish or Norwegian": words("og i at det er en til på som med af av for ikke der den de har et fra kan om å"),
    "Dutch": words(
        "de het een van en in is dat op te zijn voor met die niet aan er ook als bij door wordt naar worden"
    ),
    "Finnish": words("ja on ei että se oli ovat myös mutta kun tai joka sekä kuin sen mukaan ole voi jos"),
    "German": words(
        "der die und in den von zu das mit sich des auf für ist im dem nicht ein eine als auch es an werden aus wird "
        "bei sind nach einer oder durch wir ich"
    ),
    "Indonesian": words("yang dan di dengan untuk dari ini itu dalam tidak pada adalah akan ke oleh juga atau"),
    "Italian": words(
        "di e il la che in a per un è del della non le i si con una da dei al nel sono più delle alla gli come anche "
        "nella ha lo ma"
    ),
    "Persian": words("و در به از که این را با است برای آن یک خود تا بر می شود های شده كه اين براي يك مي هاي"),
    "Polish": words("i w nie na się z do to że jest o jak a po od przez dla oraz są ale czy tym który"),
    "Portuguese": words(
        "de a o que e do da em um para é com não uma os no se na por mais as dos como mas ao das à seu sua ou são "
        "pelo pela nos também foi entre"
    ),
    "Romanian": words("de și în a la cu pe din care este un o nu să pentru mai se sunt au fost prin sau ale"),
    "Swedish": words("och i att det som en på är av för med till den har de inte om ett från kan eller"),
    "Turkish": words("ve bir bu da de için ile olarak çok daha olan gibi en ise veya kadar sonra değil"),
    "Urdu": words("کے میں کی ہے اور سے کا کو نے ہیں پر یہ كے ميں كي كا كو ہيں"),
}
