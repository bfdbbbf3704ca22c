"""The architectures, by the name that a recipe's shape gives."""

from plumecast_models.network import Network
from plumecast_models.networks import attention, convlstm, direct, regressions, seq2seq, stagru, yearly

ARCHITECTURES: dict[str, type[Network]] = {
    "seq2seq": seq2seq.Seq2Seq,
    "attention": attention.Attentive,
    "stagru": stagru.Stagru,
    "stagru-decoder": stagru.StagruDecoder,
    "feed-forward": direct.FeedForward,
    "recurrent": direct.Recurrent,
    "bidirectional": direct.Bidirectional,
    "pooled": direct.Pooled,
    "cnn": direct.Cnn,
    "flc": yearly.FrontLoaded,
    "blc": yearly.BackLoaded,
    "convlstm": convlstm.ConvLstm,
    "lasso": regressions.Lasso,
    "tree": regressions.Tree,
}
