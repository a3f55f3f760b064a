"""The words that a reply may hold, as patterns: English, German, French and Italian, in that order.

They match text that has been through `fold`. A word belongs here only if it cannot make a move doubtful.
"""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from games.engine.notation import tidy

# The last three strike a letter out, and must not vanish as accents do.
_SPELLINGS = str.maketrans(
    {"ß": "ss", "’": "'", "‘": "'", "`": "'"} | dict.fromkeys("\u0335\u0336\u0338", "~")
)


@lru_cache(maxsize=512)
def fold(text: str) -> str:
    """In small letters, without accents, and with single spaces."""
    letters = unicodedata.normalize("NFD", tidy(text.replace("´", "'")).translate(_SPELLINGS))
    return " ".join("".join(each for each in letters if unicodedata.category(each) != "Mn").split())


def _any(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


class Command(Enum):
    ACCEPT = auto()
    DECLINE = auto()
    YES = auto()
    NO = auto()
    SAY = auto()
    DRAW = auto()
    RESIGN = auto()
    REMATCH = auto()
    BOARD = auto()
    VACATION = auto()
    BACK = auto()
    GAMES = auto()
    HELP = auto()
    HINT = auto()
    SOLUTION = auto()
    STANDINGS = auto()
    WITHDRAW = auto()


GREETING = _any(
    "hi|hello|hey|dear|(?:good )?(?:morning|afternoon|evening)",
    "hallo|hoi|sali|moin|servus|grue?ezi|grue?ss (?:dich|euch|gott)|guten (?:morgen|tag|abend)|liebe[rs]?",
    "salut|bonjour|bonsoir|coucou|cher|chere|chers",
    "ciao|salve|buongiorno|buon giorno|buonasera|buona sera|car[oaie]",
)
EVERYBODY = _any(
    "triapon(?:[ -]team)?|all|everyone|everybody|there|both|you two|folks|guys|friends|team|again",
    "zusammen|zae?me|alle|allerseits|miteinander|mitenand|ihr(?: beiden?| zwei)?|leute",
    "(?:a )?(?:tous|toutes)|tout le monde|les amis",
    "(?:a )?tutt[ie]|ragazzi|amici",
)
THANKS = _any(
    "(?:many )?thanks(?: a lot| all| again)?|thank you(?: very much)?|thx|tx|ty|cheers(?: mate)?",
    "danke(?: ?(?:schoe?n|sehr))?|(?:vielen|besten|herzlichen) dank",
    "merci(?: beaucoup| bien| vielmals?)?",
    "grazie(?: mille| tante)?",
)
_PLEASE = _any("please|pls", "bitte", "s'il (?:te|vous) plait|svp|stp", "per (?:favore|piacere|cortesia)")
_SORRY_TO_BE_LATE = _any(
    "(?:sorry|apologies) for the (?:delay|wait|late reply)",
    "(?:sorry|entschuldigung|entschuldigt?)(?: fue?r)? die verspae?tung",
    "(?:desolee?|pardon) (?:pour le|du) retard",
    "scusa(?:te)?(?: per)? il ritardo",
)
# Italian for "yes", and French for "if".
_SI = "si(?=[,.!]| accett)"
OPENER = _any(THANKS, _PLEASE, _SORRY_TO_BE_LATE, "ok|okay|yes|right|so|then|now|also|gut|ja|dann|jetzt",
              "oui|bon|alors|voila", _SI, "allora|ecco|va bene")  # fmt: skip
COURTESY = _any(
    THANKS,
    _PLEASE,
    _SORRY_TO_BE_LATE,
    "good luck|gl|have fun|your (?:turn|move)|over to you|(?:(?:best|kind|warm) )?regards|best(?: wishes)?",
    "all the best|bye|see you|xx+",
    "viel (?:glue?ck|spass|erfolg)|du bist dran|ihr seid dran|tschue?ss|bis bald|[lv]g|mfg",
    "(?:(?:mit )?(?:viele|liebe|beste|schoe?ne|herzliche|freundliche)n? )?grue?ss(?:en?)?",
    "bonne (?:chance|journee|soiree|partie)|a (?:toi|vous)(?: de jouer)?|a bientot|(?:bien )?cordialement",
    "amicalement|amities|salutations|bises",
    "buona (?:fortuna|giornata|serata|partita)|tocca a (?:te|voi)|a presto|(?:cordiali )?saluti|ciao",
    r"[:;]-?[)d]|[🙂😊😀😃😄😉👍🙏☺❤][🏻-🏿]?",
)
_PLAYS = "(?:spiele?|setze?|lege?|ziehe?|nehme?|wae?hle?|gehe?|fahre?|springe?|platziere?)"
LEAD_IN = _any(
    "(?:(?:i|i'?ll|i will|i shall|i'd like to|i would like to|i want to|i'm going to|let's|let me) )?"
    "(?:play|move|place|put|take|choose|pick|try|do|fly|go(?: with| for)?)",
    "(?:i'?m |i am )?(?:playing|moving|placing|taking|choosing|flying|going(?: with| for)?)",
    "(?:here(?: is|'s) )?my (?:next )?(?:move|choice)(?: is)?|i'd like|i would like",
    # "Spiele ich d2" is a question, unless an adverb stands before it.
    f"(?:ich )?{_PLAYS}|(?:dann|jetzt|nun|diesmal|also) {_PLAYS} ich",
    "(?:hier (?:ist )?)?mein (?:nae?chster )?zug(?: ist| lautet)?|zug|ich moe?chte",
    "(?:je )?(?:joue|pose|place|mets|deplace|bouge|prends|choisis|vais|saute)|j'avance",
    "(?:je vais )?(?:jouer|poser|placer|prendre)|(?:voici )?mon coup(?: est)?|coup|pour moi|ce sera",
    "(?:io )?(?:gioco|metto|muovo|sposto|piazzo|posiziono|prendo|scelgo|vado|salto)",
    "(?:la )?mia mossa(?: e)?|mossa",
)
# Lead-ins that, after somebody's name, tell that person what to do.
IMPERATIVE = _any(
    "play|move|place|put|take|choose|pick|try|do|fly|go",
    "(?:spiel|setz|leg|zieh|wae?hl|geh|fahr|spring|platzier)e?(?!e? ich)",
    "joue|pose|mets|deplace|bouge|prends|choisis|saute",
)
MARBLE = _any(
    "(?:(?:my|a|the) )?(?:marble|piece|stone)|mine|it|one",
    "(?:(?:meinen?|einen?|die|den) )?(?:kugel|murmel|stein|figur)",
    "(?:ma|mon|une?|la|le) (?:bille|boule|pion|piece)",
    "(?:(?:la|una) (?:mia )?)(?:biglia|pallina|pedina)",
)
NOW = _any(
    "now|this time|then|it is", "jetzt|diesmal|nun|mal", "maintenant|cette fois", "ora|adesso|stavolta"
)
# What may close a move's sentence.
TAIL = _any(NOW, "for me|is my move", "setzen|legen|ziehen|spielen|fue?r mich", "pour moi", "per me")
FROM = _any("from", "von", "de|depuis", "da")
TO = _any(
    "(?:to|on|onto|at|in|into)(?: hole)?", "(?:nach|auf|zu)(?: (?:das )?feld)?",
    "(?:vers|a|en|sur)(?: la case)?", "su|(?:sulla|nella) casella",
)  # fmt: skip
TAKES = _any(
    "(?:and )?(?:i |i'?ll )?(?:takes?|taking|captures?|capturing|removes?|removing)",
    "(?:und )?(?:ich )?(?:nehme?|nimmt?|schlage?|schlae?gt|entferne)",
    "(?:et )?(?:je )?(?:prends?|capture|retire)|(?:et )?j'enleve|en (?:prenant|capturant)",
    "(?:e )?(?:prendo|prende|catturo|cattura|mangio|tolgo)|prendendo|catturando|mangiando",
)
BLOCKS = _any(
    "(?:and )?(?:block|blocking|blocker)", "(?:und )?(?:blockiere|sperre)", "(?:et )?(?:je )?bloque",
    "(?:e )?blocco",
)  # fmt: skip
ELSE = _any("(?:or )?else|otherwise", "(?:oder )?sonst|ansonsten", "(?:ou )?sinon", "altrimenti|senno|se no")

COMMANDS = {
    Command.ACCEPT: _any(
        "(?:i )?(?:accept|agree)(?: the (?:challenge|invitation|offer))?|accepted|agreed",
        "annehmen|angenommen|akzeptieren|akzeptiert|(?:ich )?(?:nehme an|akzeptiere)|einverstanden",
        "accepter|(?:j')?accepte",
        "accett[aoi]|accettare|accettato",
    ),
    Command.DECLINE: _any(
        "(?:i )?(?:decline|refuse|reject)(?: the (?:challenge|invitation|offer|draw))?|declined",
        "ablehnen|abgelehnt|(?:ich )?lehne ab",
        "refuser|decliner|je (?:refuse|decline)",
        "rifiut[ao]|rifiutare|declin[ao]",
    ),
    Command.YES: _any("yes|yep|yeah|ok|okay", "ja|jawohl", "oui|d'accord", "si|va bene|certo"),
    Command.NO: _any("no|nope", "nein", "non"),
    Command.DRAW: _any(
        "(?:(?:i )?(?:offer|accept) (?:a |the )?)?draw",
        "(?:remis|unentschieden)(?: anbieten)?|ich biete (?:ein )?remis(?: an)?",
        "(?:je propose (?:la |une )?)?(?:partie )?nulle|(?:match )?nul",
        "(?:(?:offro|propongo) (?:la )?)?patta|pareggio",
    ),
    Command.RESIGN: _any(
        "(?:i )?(?:resign|give up)",
        "aufgeben|aufgabe|(?:ich )?gebe auf",
        "abandon|abandonner|(?:j')?abandonne",
        "abbandon[ao]|abbandonare|mi arrendo|arrenditi|mi ritiro",
    ),
    Command.REMATCH: _any("rematch", "revanche", "rivincita"),
    Command.BOARD: _any("board", "(?:spiel)?brett", "plateau", "tavoliere|tavola|tabellone|scacchiera"),
    Command.BACK: _any(
        "(?:i'?m |i am )?back", "(?:(?:ich )?bin )?zurue?ck", "(?:(?:je suis )?de )?retour",
        "(?:sono )?tornat[oa]|(?:di )?ritorno|rientro",
    ),
    Command.GAMES: _any(
        "(?:my )?games", "(?:meine )?(?:partien|spiele)", "(?:mes )?parties", "(?:le mie )?partite"
    ),
    Command.HELP: _any("help", "hilfe", "aide", "aiuto"),
    Command.HINT: _any("hint", "tipp|hinweis", "indice", "indizio|suggerimento"),
    Command.SOLUTION: _any("solution", "loe?sung", "soluzione"),
    Command.STANDINGS: _any("standings", "tabelle|rangliste", "classement", "classifica"),
    Command.WITHDRAW: _any(
        "withdraw", "austreten|turnier verlassen", "quitter le tournoi|forfait",
        "lascia il torneo|ritiro dal torneo",
    ),
}  # fmt: skip
VACATION = _any("vacation|holidays?", "urlaub|ferien", "vacances|conges?", "vacanz[ae]|ferie")
FOR = _any("for", "fue?r", "pour|pendant|de", "per|di")
DAYS = _any("days?", "tagen?|tag", "jours?", "giorn[oi]")
WEEKS = _any("weeks?", "wochen?", "semaines?", "settiman[ae]")
# For text as it was typed, since "di" without its accent begins many a sentence.
SAY = re.compile(
    r"(?:say|chat|sag(?! mal)|sagen?|dis(?![ -](?:donc|moi))|dire|dì|di['’]|dici|scrivi)(?:\s*:\s*|\s+|$)",
    re.IGNORECASE,
)

# What follows can only keep a move from being played, so here a word too many does little harm.

# Beside a hole.
CORRECTION = _any(
    r"no(?!\.? ?\d)|not|sorry|oops|wait|rather|instead|actually|meant?",
    "better|correction|typo|make (?:it|that)|or|edit|change|update",
    "move|play|prefer|zug|spiele|coup|joue|prefere|mossa|gioco|preferisco",
    "nein|nicht|doch|halt|lieber|besser|statt|stattdessen|meinte?|korrektur|oder|entschuldigung",
    "non|pas|pardon|plutot|finalement|desolee?|oups|erreur|ou",
    "anzi|scusa|scusate|invece|meglio|piuttosto|intendevo|correzione|oppure",
)
# At the start of a line.
HESITATION = _any(
    r"(?:no|nein|non|wait|warte|attends|attendez|aspetta|aspettate|stopp?|halt|moment)"
    r"(?!-\w)(?= ?[^\w ](?! ?\d)| no|$)",
    "(?:sorry|pardon|scusa)[, ]+(?:no|nein|non|wait)|no wait|nein doch|hm+|oops|oups|ups",
    "actually|or|maybe|perhaps|hold on|hang on|wait a (?:sec|second|minute|moment)|correction",
    "oder|doch|lieber nicht|vielleicht|korrektur",
    "ou|peut-etre|en fait|finalement",
    "oppure|anzi|forse|un (?:attimo|momento)",
)
# At the start of the next line.
CONDITION = _any(
    "(?:but )?(?:only )?if|unless|provided|as long as|not|else|otherwise",
    "(?:aber )?(?:nur )?(?:wenn|falls)|sofern|ausser|nicht|sonst",
    "(?:mais )?(?:seulement )?(?:si|s'il(?! (?:te|vous) plait))|sauf|a condition|pas|sinon",
    "(?:ma )?(?:solo )?se|a meno che|purche|altrimenti",
)
# The same, in small letters: the sentence of the move goes on.
SEQUEL = _any(
    "but|is|was|would|could|might|looks|seems|loses",
    "aber|ist|wae?re?|wue?rde|scheint|verliert",
    "mais|est|serait|semble|perd",
    "ma|sarebbe|sembra|perde",
)
# The same where a phone has put in a capital.
CAPITAL_SEQUEL = _any(
    "but|(?:would|could|might) (?:be|lose|have)|(?:is|was) (?:what|taken|just|only|a)|aber|wae?re|war|mais",
    "serait|sarebbe",
)
# Words that are about the move itself, or about how it came to be sent, are no chat.
ABOUT_THE_MOVE = _any(
    "(?:this|that) move|holes?|rows?|(?:other|another) game|draft|disregard|i mean|too (?:early|soon)",
    "sleep on|hold off|on reflection|after all|by accident|what do you think|let me (?:check|look|see)",
    "diese[nmr] zug|feld|reihe|anderen? (?:partie|spiel)|entwurf|versehen\\w*|ue?berlegt|zu frue?h",
    "(?:dar|dr)ue?ber schlafen|was (?:meinst|denkst) du|was (?:meint|denkt) ihr|nur (?:so )?eine idee",
    "ce coup|la case|rangee|autre partie|brouillon|par erreur|trop tot|je (?:retire|plaisante)|a confirmer",
    "qu'en (?:penses|pensez|dis|dites)",
    "quest[ao] mossa|casella|altra partita|bozza|per (?:sbaglio|errore)|troppo presto|da confermare",
    "pensar(?:e|ci)|che ne (?:dici|dite|pensi|pensate)",
    "(?:only|just) an? (?:test|example|idea|thought)|nur ein (?:test|beispiel|versuch)",
    "juste une? (?:test|essai|exemple|idee)|solo un[a']? ?(?:test|prova|esempio|idea)",
)
# What may stand for the move, where its clause denies or asks something.
REFERENCE = _any(
    "(?:the|my) move|(?:play|enter|count|send|use|want) (?:it|this|that)|(?:is|does|was) (?:this|that)",
    "(?:de[nr]|meinen?) zug|(?:geht|ist|gilt|stimmt) das|das (?:gilt|zae?hlt)",
    "(?:le|mon) coup|(?:que )?c'est (?:possible|bon|bien|correct)",
    "la (?:mia )?mossa|va bene",
)
DENIAL = _any(r"not|never|\w+n't|dont|nicht|nie|kein\w*|ne|pas|jamais|non|mai")
# Capitals do not make these a name after a greeting.
WARNING = _any("careful|beware|avoid|warning|yesterday|vorsicht|achtung|gestern|attention|attenzione|occhio")
# Anywhere in a line of a few words, which is too short to be about anything but the move.
MISGIVING = _any(
    r"no(?!\.? ?\d)|nope|nah|not|never|\w+n't|dont|wont|cant|wait|stop|hold|wrong|error|bad|oops|other",
    "cancel\\w*|undo|ignore|disregard|delete|retract|revoke|think|guess|probably|maybe|perhaps|unsure",
    "jk|a+rgh+|u+h+|u+h?m+|e+r+m*|ae?h+m*|e+u+h+|e+h+m+|boh",
    "nein|nee|noe?|nicht|nie|kein\\w*|warte\\w*|stopp|falsch\\w*|fehler|irrtum|quatsch|mist|andere\\w*",
    "storn\\w+|abbr[eu]ch\\w*|zurue?ck|rue?ckgae?ngig|loe?schen|vielleicht|wahrscheinlich|glaube|unsicher",
    "non|pas|jamais|attend\\w+|erreur|faux|mauvais|zut|mince|autre|retire|hesite|peut-etre|probablement|crois",
    "mai|aspett\\w+|errore|sbagli\\w+|altr[ao]|ripens\\w+|ritiro|cancell\\w+|forse|probabilmente|credo",
)
# They hold such a word, and are plainly about something else.
REASSURANCE = _any(
    "no (?:hard feelings|hurry|rush|problem|worries)|not bad|can't wait",
    "kein (?:problem|stress)|keine eile|nicht schlecht",
    "pas (?:mal|de (?:probleme|souci))",
    "non c'e (?:problema|fretta)|non male",
)
# Anywhere.
RETRACTION = _any(
    "(?:scratch|ignore|forget|cancel|disregard|undo|strike) (?:that|this|it|the (?:above|move)|my)",
    "(?:don'?t|do not) (?:play|move|do|send|count)",
    "changed? my mind|second thoughts?|never ?mind|kidding|joking",
    "not (?:yet|sure|that|final)|take (?:that|it) back",
    r"(?:(?:il)?legale?|allowed|erlaubt|permis|autorise|consentit[ao]|lecit[ao])(?=[\w ]*\?)",
    r"(?:not|\w+n't) (?:yet )?(?:decided|certain)|undecided|(?:i'll|i will|to) confirm",
    "other (?:one|hole|move)",
    "nehme (?:\\w+ ){1,4}zurue?ck|nicht entschieden|(?:das|den) anderen?(?! \\w)|laisse[zr]? tomber|j'hesite",
    "non sono (?:sicur|cert)[oa]|non ho (?:ancora )?deciso",
    "wrong (?:move|hole|game)|(?:still|me|to) think(?:ing)?",
    "i meant|did(?:n'?t| not) mean|(?:my|a|by) mistake|typo|meinte|vertippt|voulais dire|suis trompee?",
    "intendevo|volevo dire|ho sbagliato",
    "doch nicht|noch nicht|vergiss|vergesst|ignorier\\w*|nicht (?:spielen|ziehen|setzen|sicher)",
    "ue?berlege\\w*|falscher zug|scherz",
    "annule[rz]?|oubliez?|ignorez|ne (?:le )?jouez? pas|pas (?:encore|sure?)|change d'avis|reflechi[rs]",
    "annulla(?:re|te)?|ignora(?:te)?|lascia (?:stare|perdere)|non (?:giocar\\w+|ancora)",
    "cambiato idea|scherz\\w+",
)
