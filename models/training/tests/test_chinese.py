import random

from corefer_training.corpora.chinese import completed, in_traditional
from corefer_training.corpora.labelled import labelled_text, parse_labels
from corefer_training.corpora.renamed import renamed
from corefer_training.corpora.text import Text
from corefer_training.corpora.treebank import Node, add_trees, character_words


def labelled(source):
    return completed(labelled_text("t", "written", *parse_labels(source), "plain"))


def test_kinds_types_and_heads_follow_from_the_labels():
    text = labelled("{p3|{p1*|孙老师}和{p2|{p1|她}的学生}}读了{0*|《呐喊》}。")
    facts = {
        text.text[slice(*span)]: (f.kind, f.entity_type, text.text[text.words[f.head].span[0]])
        for span, f in text.facts.items()
    }
    assert facts == {
        "孙老师和她的学生": ("list", "person", "生"),
        "孙老师": ("proper", "person", "师"),
        "她": ("pronoun", "person", "她"),
        "她的学生": ("nominal", "person", "生"),
        "《呐喊》": ("proper", "object", "喊"),
    }


def test_a_quotation_is_spoken_by_its_first_person():
    text = labelled("{p1*|小王}说\uff1a“{p1|我}来了。”“{p1|你}好。”")
    assert text.quotations == [((4, 10), 1)]


def test_a_traditional_copy_keeps_its_offsets():
    (copy,) = in_traditional([labelled("“{p1|他们}来了。”")])
    assert copy.text == "「他們來了。」"
    assert list(copy.annotations["prose"].entities) == [(1, 3)]


def test_a_renamed_copy_keeps_titles_and_what_names_share():
    text = labelled("{p1*|庄木三}见了{p2*|庄太太}。{p1*|木叔}在村庄里砍木头。庄木三号船到了。")
    copy = renamed(text, ["庄", "林"], ["芳"], random.Random(0))
    assert copy.text == "林芳三见了林太太。芳叔在村庄里砍木头。林芳三号船到了。"
    assert copy.annotations == text.annotations


def test_a_tree_labels_characters_and_gives_noun_phrases():
    text = Text("t", "treebank", "他的老师来了", words=character_words("他的老师来了"))
    tree = [
        Node("他", "PRP", 2, "nmod:poss"),
        Node("的", "POS", 0, "case"),
        Node("老师", "NN", 3, "nsubj"),
        Node("来", "VB", -1, "root"),
        Node("了", "RP", 3, "aux"),
    ]
    add_trees(text, [tree])
    assert [word.parent for word in text.words] == [3, 0, 3, 4, 4, 4]
    assert [word.relation for word in text.words[2:4]] == ["fixed", "nsubj"]
    assert text.phrases == [(0, 1), (0, 4)]
