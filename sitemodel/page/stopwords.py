"""Function words by language. Words of one or two letters never count, so they are not listed."""

STOP_WORDS = {
    "ar": "إلى الى على هذا هذه ذلك تلك التي الذي الذين كان كانت بعد قبل بين حتى عند لكن منذ خلال "
    "حول غير كما فيه فيها هناك أنه أنها لماذا كيف ماذا",
    "bn": "এবং এটি এটা সেই তার তাদের তিনি তারা আমি আমরা আমাদের থেকে জন্য সঙ্গে সাথে মধ্যে পরে আগে কিন্তু "
    "করে করা হবে হয় হয়েছে ছিল আছে নিয়ে একটি কেন কোনো আরও",
    "da": "alle blev bliver dem den denne der deres det dette efter eller end for fra han hans har "
    "havde hun hvad hvor hvis ikke jeg kan med men mere mod når også over sig sin skal som til "
    "under var ved vil være",
    "de": "aber alle als auch auf aus bei beim bis das dass dem den denn der des die diese diesem "
    "diesen dieser dieses doch durch ein eine einem einen einer eines für gegen haben hat hatte "
    "hier ich ihr ihre ihren immer ins ist jetzt kann kein keine können man mehr mit muss nach "
    "nicht noch nun nur oder ohne schon sehr sein seine seinen seiner seit sich sie sind soll über "
    "und uns unter vom von vor war waren warum was weil wenn wer werden wie wieder will wir wird "
    "wurde wurden zum zur zwischen",
    "el": "αλλά από αυτά αυτή αυτό αυτός για γιατί δεν είναι ένα ένας έχει έχουν ήταν και κατά "
    "μας μετά μια μου όλα όπως όταν ότι που πριν προς πως πώς στα στη στην στις στο στον στους "
    "την της τις τον του τους των χωρίς",
    "en": "about above across after again against all along also although amid among and another "
    "any are aren around because been before behind being below between both but can cannot could "
    "couldn did didn does doesn doing don down during each either even ever every few for from had "
    "has hasn have haven having her here hers herself him himself his how however into isn its "
    "itself just least less many may might more most much must myself near neither nor not now off "
    "once one only onto other others our ours out over own per same shall she should since some "
    "still such than that the their theirs them themselves then there these they this those though "
    "through too toward towards under until upon very via was wasn were weren what when where "
    "whether which while who whom whose why will with within without won would wouldn yet you your",
    "es": "ante antes aquí así cada como cómo con contra cual cuál cuando del desde después donde "
    "durante ella ellos entre era esa ese eso esta está están estas este esto estos fue han hasta "
    "hay las les los más muy nos otra otro para pero por porque puede que qué quien ser será sin "
    "sobre son sus también toda todo todos tras una unas uno unos",
    "fi": "että eivät hän hänen ilman jälkeen joka jos jotka kanssa koska kuin kun miksi mikä minä "
    "mitä mukaan mutta myös niin nyt ole oli olla ovat sekä sen sitä tai tämä vaan vain vielä voi",
    "fr": "ainsi alors après aussi autre aux avait avant avec avoir ces cet cette chez comme "
    "comment contre dans depuis des donc dont elle elles encore entre est été était être ils les "
    "leur leurs lors lui mais même mes moins mon nos notre nous ont par pas peut plus pour "
    "pourquoi quand que quel quelle qui sans selon sera ses son sont sous sur tous tout toute très "
    "une vers vos votre vous",
    "hi": "अपनी अपने इसके उनके उसके करने किया किसी कुछ कैसे कोई क्या क्यों गया गई तरह नहीं पहले बाद भी "
    "में रहा रही रहे लिए लेकिन वाले साथ हुआ हुई हुए हैं होगा",
    "hu": "aki akkor alatt ami amely azt csak egy ellen előtt ezt hogy között lesz már meg még "
    "mert miatt miért mint minden most nem sem szerint után vagy van volt",
    "id": "ada adalah agar akan antara atas atau bagi bahwa belum bisa dalam dan dapat dari dengan "
    "dia hingga ini itu jika juga kami karena kita lebih masih mereka oleh pada para saat saja "
    "saya sebagai setelah sudah tak telah tentang tetapi tidak untuk usai yang",
    "it": "agli alla alle allo anche ancora che chi come con contro cosa così cui dai dal dall "
    "dalla dalle degli dei del dell della delle dello dopo dove ecco era essere fra gli hanno loro "
    "lui negli nei nel nell nella nelle non ogni per perché più può quando quella quello questa "
    "questo sarà senza sono sua sue sui sul sull sulla sulle suo suoi tra tutti tutto una uno",
    "nl": "aan alle als bij dan dat deze die dit door een geen haar hebben heeft het hij hoe hun "
    "kan kunnen maar meer met moet naar niet nog omdat onder ook over tegen tot tussen uit van "
    "voor waar waarom was wat wel werd wie wij wil worden wordt zal zich zij zijn zonder",
    "no": "alle ble blir dem den denne der deres det dette eller enn etter for fra hadde han hans "
    "har hun hva hvis hvor ikke jeg kan med men mer mot når også over seg sin skal som til under "
    "var ved vil være",
    "pl": "aby ale bez będzie był była było czy dla dlaczego gdy ich jak jako jego jej jest już "
    "która które który może nad nie oraz pod przed przez przy się tak tego tej ten też tylko tym",
    "pt": "ainda antes aos após até cada com como contra das depois desde dos ela ele eles entre "
    "era essa esse esta está estão este foi foram isso mais mas muito não nas nem nos num numa "
    "onde para pela pelas pelo pelos pode por porque qual quando que quem são sem ser será seu "
    "seus sob sobre sua suas também tem ter todo todos uma",
    "ro": "acest această ale care către când cea cei cel cele cum dacă dar despre din dintre după "
    "este fără fost iar între lor lui mai până pentru peste poate prin sau sub sunt și unei unui",
    "ru": "без более будет будут был была были было быть вам вас во все всё всех где для его ему "
    "если есть еще ещё или как когда которая которые который кто между меня может над нас нет них "
    "она они оно очень перед под после почему при про против свои свой себя так также там тем "
    "того только уже чем через что чтобы эта эти это этого этой этом этот",
    "sv": "alla att blev blir dem den denna deras det detta efter eller ett från för hade han hans "
    "har hon hur här inte jag kan med men mer mot när och också sig sin ska som till under vad var "
    "vara vid vill över",
    "tr": "ama ancak ben bile bir biz bunu çok daha değil diye gibi göre hem her için ile ise "
    "kadar karşı nasıl neden olan olarak oldu önce sonra var veya yok",
    "vi": "bằng bởi các cái cho chỉ chưa của cũng đang đây đến đều được hay hơn khi không lại lên "
    "một này nên nếu nhiều như nhưng những rất sau tại theo thì trên trong trước vào vẫn với",
    "ja": "場合 以上 以下",
    "ko": "그리 그러 그런 하지 있다 있는 없다 없는 했다 한다 하는 이번 대한 위해 위한",
    "zh": "一个 一個 可以 没有 沒有 什么 什麼 因为 因為 所以 如果 已经 已經 如何 对于 對於 关于",
}
